import { feishuCard } from './feishu-card.ts';
import { type Answer, baseOf, type ChatService, call, type Remedy, type SendContext, SendFailure } from './service.ts';

const CHAT_PREFIX = /^((feishu|lark):)?((chat|group|user):)?/;

interface Reply {
  code: number;
  msg: string;
  data: { message_id: string };
  tenant_access_token: string;
  expire: number;
}

const STALE_TOKEN = [99991663, 99991661];
const RENEW_EARLY_MS = 300_000;
const ID_TYPES: Record<string, string> = { oc_: 'chat_id', ou_: 'open_id', on_: 'union_id' };

const FAULTS: [codes: number[], words: string, remedy: Remedy][] = [
  [[230020, 99991400], 'It asked for a pause.', { next: 'retry', ms: 2000 }],
  [[230031, 230011, 230110], 'The card is too old, or was deleted.', { next: 'post_anew' }],
  [[230025, 230099], 'It did not take the card.', { next: 'simplify', to: 1 }],
  [[230028, 230022], "Its content filter refused the plan's words.", { next: 'simplify', to: 2 }],
  [[230002], 'The bot is not in that group.', { next: 'stop' }],
  [[230006], "The app's bot feature is off.", { next: 'stop' }],
  [[230013], "That user is outside the app's audience.", { next: 'stop' }],
  [[232009], 'The group was dissolved.', { next: 'stop' }],
  [[99991672], 'The app lacks the scope im:message:send_as_bot.', { next: 'stop' }],
];

const tokens = new Map<string, { token: string; until: number }>();

function originOf({ settings }: SendContext): { name: string; base: string } {
  const [name, host] = settings.kind === 'lark' ? ['Lark', 'open.larksuite.com'] : ['Feishu', 'open.feishu.cn'];
  return { name, base: baseOf(settings, `https://${host}/open-apis`) };
}

function failureOf(name: string, { status, body: { code, msg } }: Answer<Reply>): SendFailure {
  const [, words, remedy] = FAULTS.find(([codes]) => codes.includes(code ?? 0)) ?? [];
  const isTransient = status === 429 || status >= 500 || code === undefined;
  return new SendFailure(
    `${name} refused (${code ?? `HTTP ${status}`}). ${words ?? msg ?? ''}`.trim(),
    remedy ?? { next: isTransient ? 'retry' : 'stop' },
  );
}

async function tokenFor(sending: SendContext, renew: boolean): Promise<string> {
  const { name, base } = originOf(sending);
  const body = JSON.stringify({ app_id: sending.settings.appId, app_secret: sending.settings.secret });
  const known = tokens.get(base + body);
  if (known && !renew && known.until > Date.now()) return known.token;
  const answer = await call<Reply>(name, `${base}/auth/v3/tenant_access_token/internal`, { body }, sending);
  const { tenant_access_token: token, expire = 0 } = answer.body;
  if (!token) throw failureOf(name, answer);
  tokens.set(base + body, { token, until: Date.now() + expire * 1000 - RENEW_EARLY_MS });
  return token;
}

async function send(
  sending: SendContext,
  method: string,
  path: string,
  members: object,
  renew = false,
): Promise<Partial<Reply>> {
  const { name, base } = originOf(sending);
  const headers = { authorization: `Bearer ${await tokenFor(sending, renew)}` };
  const answer = await call<Reply>(
    name,
    `${base}/im/v1/messages${path}`,
    {
      method,
      headers,
      body: JSON.stringify(members),
    },
    sending,
  );
  if (answer.body.code === 0) return answer.body;
  if (!renew && STALE_TOKEN.includes(answer.body.code ?? 0)) return send(sending, method, path, members, true);
  throw failureOf(name, answer);
}

export const feishu: ChatService = {
  // Slower than its limits, because free tenants have a monthly quota of calls.
  pace: { chatMs: 2000, anyMs: 60 },
  async post(sending, { chat, thread }, message, idempotencyKey) {
    const content = { msg_type: 'interactive', content: feishuCard(message, sending.plainness), uuid: idempotencyKey };
    const id = chat.replace(CHAT_PREFIX, '');
    // A topic is reached by replying to a message in it.
    const { data } = thread?.match(/^om_\w+$/)
      ? await send(sending, 'POST', `/${thread}/reply`, { ...content, reply_in_thread: true })
      : await send(sending, 'POST', `?receive_id_type=${ID_TYPES[id.slice(0, 3)] ?? 'user_id'}`, {
          receive_id: id,
          ...content,
        });
    return { chat, id: String(data?.message_id) };
  },
  async edit(sending, { id }, card) {
    await send(sending, 'PATCH', `/${encodeURIComponent(id)}`, { content: feishuCard({ card }, sending.plainness) });
  },
};
