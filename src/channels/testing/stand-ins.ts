// Telegram, Feishu and Slack on loopback, with the limits and errors that their documentation gives.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export const BOT_SECRET = '123456789:stand-in-secret';

type Reply = [status: number, body: object, headers?: object];

export async function listening(answer: (request, body: string) => Reply | Promise<Reply>) {
  const server = createServer(async (request, response) => {
    const [status, body, headers] = await answer(request, await text(request));
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

class Room {
  readonly messages = new Map<string, { chat: string; sent: any; shown: string }>();
  /** Each documented limit that a call broke. */
  readonly violations: string[] = [];
  /** Answers to give in place of the next calls' own. */
  readonly scripted: Reply[] = [];
  calls = 0;
  private readonly lastCall = new Map<string, number>();

  broke(limit: string, reply: Reply): Reply {
    this.violations.push(limit);
    return reply;
  }

  isTooSoon(lane: string, ms: number) {
    const last = this.lastCall.get(lane) ?? 0;
    this.lastCall.set(lane, Date.now());
    return Date.now() - last < ms;
  }

  post(chat, sent, shown) {
    this.calls += 1;
    this.messages.set(String(this.calls), { chat, sent, shown });
    return String(this.calls);
  }

  edit(id, sent, shown) {
    this.calls += 1;
    Object.assign(this.messages.get(String(id))!, { sent, shown });
  }
}

const telegramError = (code, description, parameters?): Reply => [
  code,
  { ok: false, error_code: code, description, parameters },
];
const slackError = (error): Reply => [200, { ok: false, error }];
const feishuError = (code): Reply => [400, { code, msg: 'refused' }];

export const SLOW_DOWN: Record<string, Reply> = {
  telegram: telegramError(429, 'Too Many Requests: retry after 1', { retry_after: 1 }),
  slack: [429, { ok: false, error: 'ratelimited' }, { 'retry-after': '1' }],
  feishu: feishuError(230020),
};

function telegram(room: Room, { url }, sent): Reply {
  if (!url.startsWith(`/bot${BOT_SECRET}/`)) return telegramError(401, 'Unauthorized');
  const button = sent.reply_markup?.inline_keyboard[0][0].url;
  if (room.isTooSoon(sent.chat_id, sent.chat_id.startsWith('-') ? 2990 : 1000))
    return room.broke('rate', SLOW_DOWN.telegram!);
  if (sent.text.length < 1 || sent.text.length > 4096)
    return room.broke('length', telegramError(400, 'Bad Request: message is too long'));
  if (button && !new URL(button).hostname.includes('.'))
    return room.broke('button', telegramError(400, 'Bad Request: BUTTON_URL_INVALID'));
  if (sent.message_thread_id === 1)
    return room.broke('topic', telegramError(400, 'Bad Request: message thread not found'));
  if (sent.parse_mode || /@\w/.test(sent.text)) room.violations.push('markup');
  if (url.endsWith('/sendMessage')) {
    return [
      200,
      {
        ok: true,
        result: { message_id: Number(room.post(sent.chat_id, sent, sent.text)), chat: { id: Number(sent.chat_id) } },
      },
    ];
  }
  const old = room.messages.get(String(sent.message_id));
  if (!old) return telegramError(400, 'Bad Request: message to edit not found');
  if (old.shown === sent.text) return telegramError(400, 'Bad Request: message is not modified');
  room.edit(sent.message_id, sent, sent.text);
  return [200, { ok: true, result: {} }];
}

function slack(room: Room, { url, headers }, sent): Reply {
  if (headers.authorization !== `Bearer ${BOT_SECRET}`) return slackError('invalid_auth');
  const isUpdate = url === '/chat.update';
  const tooLong = sent.blocks.some(
    ({ type, text }) => text && (!text.text || text.text.length > (type === 'header' ? 150 : 3000)),
  );
  if (room.isTooSoon(isUpdate ? 'app' : sent.channel, isUpdate ? 1200 : 1000))
    return room.broke('rate', SLOW_DOWN.slack!);
  if (tooLong || sent.blocks.length > 50 || sent.text.length > 4000)
    return room.broke('length', slackError('invalid_blocks'));
  const markup = [
    sent.text,
    ...sent.blocks
      .flatMap((block) => block.elements ?? [block.text])
      .filter(({ type }) => type === 'mrkdwn')
      .map(({ text }) => text),
  ];
  if (markup.some((part) => /<[!@]/.test(part))) room.violations.push('markup');
  const shown = JSON.stringify(sent.blocks);
  // A message to a user lands in a direct channel, whose own id an update needs.
  const channel = sent.channel.replace(/^U/, 'D');
  if (!isUpdate) return [200, { ok: true, channel, ts: room.post(channel, sent, shown) }];
  if (room.messages.get(sent.ts)?.chat !== sent.channel) return slackError('message_not_found');
  room.edit(sent.ts, sent, shown);
  return [200, { ok: true }];
}

function feishu(room: Room, { url, method, headers }, sent): Reply {
  if (url.includes('/auth/'))
    return sent.app_secret === BOT_SECRET
      ? [200, { code: 0, tenant_access_token: 't-1', expire: 7200 }]
      : feishuError(10014);
  if (headers.authorization !== 'Bearer t-1') return feishuError(99991663);
  const card = JSON.parse(sent.content);
  const id = url.match(/messages\/(\w+)/)?.[1];
  if (room.isTooSoon(id ?? sent.receive_id, 200)) return room.broke('rate', SLOW_DOWN.feishu!);
  if (Buffer.byteLength(JSON.stringify(sent)) > 30_000 || card.body.elements.length > 200)
    return room.broke('length', feishuError(230025));
  if (card.schema !== '2.0' || !card.config.update_multi || sent.uuid?.length > 50)
    return room.broke('card', feishuError(230099));
  if (card.body.elements.some(({ tag, content }) => tag === 'markdown' && /<at |\]\(/.test(content)))
    room.violations.push('markup');
  if (method === 'POST')
    return [200, { code: 0, data: { message_id: room.post(sent.receive_id, { ...sent, url }, sent.content) } }];
  if (!room.messages.has(id)) return feishuError(230110);
  room.edit(id, sent, sent.content);
  return [200, { code: 0 }];
}

export async function standIn(kind: string) {
  const room = new Room();
  const service = { telegram, slack, feishu }[kind]!;
  const { url, close } = await listening(
    (request, body) =>
      (request.url.includes('/auth/') ? undefined : room.scripted.shift()) ?? service(room, request, JSON.parse(body)),
  );
  const settings: any = { kind, url, secret: BOT_SECRET, ...(kind === 'feishu' && { appId: 'cli_1' }) };
  return Object.assign(room, { settings, close, shown: () => [...room.messages.values()].map(({ shown }) => shown) });
}
