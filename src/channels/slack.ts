import { progressBar, rowText } from './card.ts';
import { type Answer, baseOf, type ChatService, call, type Message, type SendContext, SendFailure } from './service.ts';

const CHAT_PREFIX = /^(slack:)?((channel|user):)?/;

interface Reply {
  ok: boolean;
  error: string;
  channel: string;
  ts: string;
}

const POST_ANEW = ['message_not_found', 'cant_update_message', 'edit_window_closed'];
const TRANSIENT = ['internal_error', 'fatal_error', 'service_unavailable', 'request_timeout'];
const EXPLAINED: Record<string, string> = {
  channel_not_found: 'Slack does not know that channel.',
  not_in_channel: 'The app is not in that channel. Invite it.',
  invalid_auth: "Slack does not know the bot's token.",
  missing_scope: 'The app lacks the scope chat:write.',
};

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
const plain = (text: string): object => ({ type: 'plain_text', text, emoji: false });

function contentOf(message: Message, { plainness }: SendContext): object {
  const { title, summary, lines, link } =
    'card' in message
      ? {
          ...message.card,
          summary: `${progressBar(message.card)}  ${message.card.standing}`,
          lines: [...message.card.rows.map(rowText), message.card.rest],
        }
      : { ...message.notice, title: message.notice.heading, summary: '' };
  const sections = [summary, plainness === 0 ? lines.join('\n').trim() : ''].filter(Boolean);
  return {
    text: escaped(`${title} ${summary}`.trim()),
    mrkdwn: false,
    parse: 'none',
    blocks: [
      { type: 'header', text: plain(title || 'Plan') },
      ...sections.map((text) => ({ type: 'section', text: plain(text) })),
      // A link, because a button needs an app that handles its clicks.
      { type: 'context', elements: [{ type: 'mrkdwn', text: `<${escaped(link)}|Open in Planhold>` }] },
    ],
  };
}

function failureOf({ status, body: { error = `HTTP ${status}` }, retryAfterMs }: Answer<Reply>): SendFailure {
  const said = EXPLAINED[error] ?? `Slack said: ${error}`;
  if (status === 429 || error === 'ratelimited')
    return new SendFailure('Slack asked for a pause.', { next: 'retry', ms: retryAfterMs ?? 30_000 });
  if (POST_ANEW.includes(error)) return new SendFailure(said, { next: 'post_anew' });
  if (/too_long|invalid_blocks/.test(error)) return new SendFailure(said, { next: 'simplify', to: 1 });
  return new SendFailure(said, { next: status >= 500 || TRANSIENT.includes(error) ? 'retry' : 'stop' });
}

async function send({ settings, signal }: SendContext, method: string, members: object): Promise<Partial<Reply>> {
  const headers = { authorization: `Bearer ${settings.secret}` };
  const answer = await call<Reply>(
    'Slack',
    `${baseOf(settings, 'https://slack.com/api')}/${method}`,
    {
      headers,
      body: JSON.stringify(members),
    },
    { settings, signal },
  );
  if (answer.body.ok) return answer.body;
  throw failureOf(answer);
}

export const slack: ChatService = {
  // Updates are counted for the whole app: 50 a minute.
  pace: { chatMs: 1250, anyMs: 1250 },
  async post(sending, { chat, thread }, message) {
    const place = { channel: chat.replace(CHAT_PREFIX, ''), thread_ts: thread };
    const { channel, ts } = await send(sending, 'chat.postMessage', {
      ...place,
      unfurl_links: false,
      unfurl_media: false,
      ...contentOf(message, sending),
    });
    return { chat: String(channel), id: String(ts) };
  },
  async edit(sending, { chat, id }, card) {
    await send(sending, 'chat.update', { channel: chat, ts: id, ...contentOf({ card }, sending) });
  },
};
