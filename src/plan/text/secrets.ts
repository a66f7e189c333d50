// Hides credentials in text that is about to be shown, noted or sent.
import { LABELLED, NEAR_TELLING_WORD, SHAPES } from './secret-patterns.ts';

export const MASK = '[masked]';

/** A variable, a placeholder, a type or a switch names a secret without being one. */
const NO_SECRET =
  /^(?:\$[{(]|\$[A-Z_][A-Z\d_]*$|\$[a-z_]+$|\$env:|\$\d$|<|%\w+%$|\{|\[masked|\*+$|\.{3}|…|(?:true|false|null|none|undefined|string)$|(?:process\.)?env[.[(]|os\.(?:environ|getenv))/i;
/** Code, such as `getToken()` or `user.password`. */
const CODE = /^[A-Za-z_$][\w$.]*[([]|^[A-Za-z_]+(?:\.[A-Za-z_]+)+$/;
const QUOTE = /^(?:\\?["']|`)/;
const NOT_RANDOM_AFTER = /commit|sha|hash|digest|fingerprint|public|[_ ]id\b/i;
const CHARACTER_KINDS = /[a-z]+|[A-Z]+|\d+/g;
/** Most texts have none of these, and need no closer look. */
const MAY_HOLD_SECRET = /[\d=:@]|pass|secret|token|key|auth| -[a-zA-Z]/i;

/** Random text changes between small letters, capitals and digits far more often than names and paths do. */
function looksRandom(value: string): boolean {
  const runs = value.match(CHARACTER_KINDS) ?? [];
  return /\d/.test(value) && runs.length > 0 && runs.join('').length / runs.length < 2.8;
}

/** `found` is given each value that was hidden. */
export function maskSecrets(text: string, found?: Set<string>): { text: string; count: number } {
  let count = 0;
  if (!MAY_HOLD_SECRET.test(text)) return { text, count };
  const hide = (secret: string): string => {
    count += 1;
    found?.add(secret);
    return MASK;
  };
  let masked = text;
  for (const shape of SHAPES) masked = masked.replace(shape, hide);
  for (const pattern of LABELLED) {
    masked = masked.replace(pattern, (whole, label: string, value: string) => {
      const quote = value.match(QUOTE)?.[0] ?? '';
      const secret = value.slice(quote.length, value.length - quote.length);
      const isCode = (quote === '' || quote === '`') && CODE.test(secret);
      return isCode || NO_SECRET.test(secret) ? whole : `${label}${quote}${hide(secret)}${quote}`;
    });
  }
  masked = masked.replace(NEAR_TELLING_WORD, (whole, label: string, value: string) =>
    looksRandom(value) && !NOT_RANDOM_AFTER.test(label) ? label + hide(value) : whole,
  );
  return { text: masked, count };
}
