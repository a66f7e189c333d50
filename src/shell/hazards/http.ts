// Requests to another host that delete, send or pay.
import type { Finding } from '../core/call.ts';
import { DESTROYS, wordsOfName } from '../core/vocabulary.ts';
import type { Request } from '../programs/http-clients.ts';
import { judgeSql } from './sql.ts';

/** This machine, also as HTTPie's `:3000/path`. */
const LOCAL =
  /^(?:\w+:\/\/)?(?:[^/@]{0,200}@)?(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|[\w.-]{1,100}\.localhost|host\.docker\.internal|(?=:\d))(?:[:/?]|$)/;
/** A field that is called, as `volumeDelete(`, or that has a selection. */
const GRAPHQL_FIELD = /\b\w{1,80}(?= ?[({])/g;
const GRAPHQL_STRING = /: ?\\*"[^"]*"(?=[\s,)])/g;
const SENDS =
  /(?:\/(?:mail\/send|emails?(?:\/batch)?|messages\/send|messages\.json|calls\.json|sendmail|sendmessage|chat\.postmessage|actions\/send|send|tweets|statuses)$|hooks\.slack\.com\/|discord\.com\/api\/webhooks\/|mailgun\.net\/.*\/messages$)/i;
const PAYS = /\/(?:refunds?|charges|payouts|transfers?|payment_intents|payments|capture|withdraw(?:als)?)$/i;
const LONGEST_URL = 500;

export function judgeMutation(text: string): Finding | undefined {
  const at = text.search(/\bmutation\b/);
  const fields = at === -1 ? [] : (text.slice(at).replace(GRAPHQL_STRING, '').match(GRAPHQL_FIELD) ?? []);
  const target = fields.find((field) => wordsOfName(field).some((word) => DESTROYS.has(word) || word === 'refund'));
  return target
    ? { kind: 'request', rule: 'graphql-delete', target, effect: 'It asks another service to delete something.' }
    : undefined;
}

export function judgeRequest({ method, url, body }: Request): Finding | undefined {
  if (method === 'GET' || method === 'HEAD' || LOCAL.test(url)) return undefined;
  const [target = ''] = url.slice(0, LONGEST_URL).split('?', 1);
  const action = wordsOfName(target.slice(target.lastIndexOf('/') + 1));
  if (method === 'DELETE' || action.some((word) => DESTROYS.has(word)))
    return { kind: 'request', rule: 'http-delete', target, effect: 'It asks another service to delete something.' };
  if (SENDS.test(target))
    return { kind: 'sending', rule: 'http-send', target, effect: 'It sends a message, which cannot be recalled.' };
  if (PAYS.test(target)) return { kind: 'sending', rule: 'http-pay', target, effect: 'It moves money.' };
  return judgeMutation(body) ?? judgeSql(body.replace(/^\{\s*"(?:query|sql)":\s*"/, ''))[0];
}
