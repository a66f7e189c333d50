import { progressBar, rowText } from './card.ts';
import {
  type Answer,
  baseOf,
  type ChatAddress,
  type ChatService,
  call,
  type Message,
  type SendContext,
  SendFailure,
} from './service.ts';

/** Such as "-100123" or "telegram:group:-100123:topic:7". */
const CHAT_ADDRESS = /^(?:telegram:)?(?:group:)?(.+?)(?::(topic|direct-topic):(\d+))?$/;
const LINK_TRIGGER = /[#/](?=\S)|\.(?=\p{L})/gu;

interface Reply {
  ok: boolean;
  result: { message_id: number; chat: { id: number } };
  description: string;
  parameters: { retry_after?: number; migrate_to_chat_id?: number };
}

const GENERAL_TOPIC = '1';

/** Escapes @name, #tag, /command and example.com, which Telegram turns into links even in plain text. */
function escaped(text: string): string {
  return text.replaceAll('@', '＠').replace(LINK_TRIGGER, '$&\u2060');
}

function contentOf(message: Message, { plainness }: SendContext): object {
  const { link } = 'card' in message ? message.card : message.notice;
  const lines =
    'card' in message
      ? [
          message.card.title,
          progressBar(message.card),
          message.card.standing,
          '',
          ...message.card.rows.map(rowText),
          message.card.rest,
        ]
      : [message.notice.heading, ...message.notice.lines];
  // Telegram rejects the whole message if a button links to a host without a dot.
  const hasButton = plainness === 0 && /\.\p{L}/u.test(new URL(link).hostname);
  return {
    text: `${escaped(lines.join('\n')).trim()}${hasButton ? '' : `\n\n${link}`}`,
    link_preview_options: { is_disabled: true },
    ...(hasButton && { reply_markup: { inline_keyboard: [[{ text: 'Open in Planhold', url: link }]] } }),
  };
}

function addressOf({ chat, thread }: ChatAddress): object {
  const [, id = chat, kind, topic = thread] = chat.match(CHAT_ADDRESS) ?? [];
  if (kind === 'direct-topic') return { chat_id: id, direct_messages_topic_id: Number(topic) };
  return { chat_id: id, ...(topic && topic !== GENERAL_TOPIC && { message_thread_id: Number(topic) }) };
}

function failureOf({ status, body: { description = `HTTP ${status}`, parameters } }: Answer<Reply>): SendFailure {
  const said = `Telegram said: ${description}`;
  if (status === 429)
    return new SendFailure('Telegram asked for a pause.', { next: 'retry', ms: (parameters?.retry_after ?? 5) * 1000 });
  if (parameters?.migrate_to_chat_id)
    return new SendFailure('The group became a supergroup.', {
      next: 'move',
      chat: String(parameters.migrate_to_chat_id),
    });
  if (/message to edit not found|message can't be edited/i.test(description))
    return new SendFailure(said, { next: 'post_anew' });
  if (/BUTTON_URL_INVALID|button URL/i.test(description)) return new SendFailure(said, { next: 'simplify', to: 1 });
  if (status === 403)
    return new SendFailure(`The bot was blocked, or removed from the chat. ${said}`, { next: 'stop' });
  if (status === 401 || status === 404)
    return new SendFailure("Telegram does not know the bot's token.", { next: 'stop' });
  return new SendFailure(said, { next: status === 400 ? 'stop' : 'retry' });
}

async function send({ settings, signal }: SendContext, method: string, members: object): Promise<Partial<Reply>> {
  const url = `${baseOf(settings, 'https://api.telegram.org')}/bot${settings.secret}/${method}`;
  const answer = await call<Reply>('Telegram', url, { body: JSON.stringify(members) }, { settings, signal });
  if (answer.body.ok || answer.body.description?.includes('message is not modified')) return answer.body;
  throw failureOf(answer);
}

export const telegram: ChatService = {
  pace: { chatMs: 3000, anyMs: 40 },
  async post(sending, place, message) {
    const { result } = await send(sending, 'sendMessage', { ...addressOf(place), ...contentOf(message, sending) });
    return { chat: String(result?.chat.id), id: String(result?.message_id) };
  },
  async edit(sending, { chat, id }, card) {
    await send(sending, 'editMessageText', { chat_id: chat, message_id: Number(id), ...contentOf({ card }, sending) });
  },
};
