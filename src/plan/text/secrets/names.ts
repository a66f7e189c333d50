// What a name says about its value.

/** `password`: any value is a secret. `token`: any but a plain word or a count. `hint`: only a random one. */
export type NameKind = 'password' | 'token' | 'hint';

/** Every telling name has one of these, so most names need no closer look. */
export const STEM =
  /pass|pw|psk|pin|otp|secret|token|key|auth|cred|salt|sess|sid|sig|hmac|dsn|seed|mnemonic|pepper|licen|cookie|bearer|jwt|pat\b|_sk\b|code|hook|kennwort|senha|contrase|clave/i;

const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
/** These may follow the telling word, as in `API_KEY_PROD`. */
const SUFFIX =
  /^(?:value|val|b|base|hex|prod|production|staging|stage|dev|test|live|old|new|current|previous|next|primary|secondary|plain|plaintext|text|raw|string|str|data|confirm|confirmation|admin|root|ro|rw|v|phrase)$/;
const PASSWORD =
  /(?:password|passwd|passwort|kennwort|passphrase|passcode|mnemonic|senha|contrasena)$|^(?:(?:ssh|pg|db|root|admin|user|bind|store|key|require|smtp|ftp|mysql)(?:pass|pwd?)|pass|pwd?|psk|pin|masterauth)$/;
const TOKEN =
  /(?:secret|token|credentials?|(?:api|access|secret|private|auth|app|master|license)key)$|^(?:creds|otp|totp)$/;
const KEY_OWNER =
  /^(?:api|access|app|application|secret|private|priv|signing|encryption|account|master|license|licence|subscription|admin|auth|client|service|role|session|shared|preshared|unseal|recovery|routing|integration|write|stream|consumer|storage|functions|hmac|jwt|aes|deploy|activation|product)$/;
const CODE_OWNER = /^(?:recovery|backup|access|auth|authorization|verification|security|mfa|otp|pin)$/;
const HINT =
  /^(?:\w*(?:key|secret|token|password|sessid|sessionid)s?|auth|authorization|salt|session|sess|sid|sig|signature|hmac|dsn|seed|pepper|licen[cs]e|cookie|bearer|jwt|pat|sk|webhook)$/;
/** A name that ends so tells about a secret, and does not hold it. */
const ABOUT =
  /^(?:ids?|uuid|name|file|path|dir|url|uri|hash|sha|digest|fingerprint|version|arn|ref|type|at|commit|count|prefix)$/;
const HARMLESS =
  /^(?:public|pub|publishable|idempotency|cache|foreign|sort|partition|object|dedup|page|continuation|cancellation|max|min|num|input|output|total|gpg|host|site|has|is|use|require|requires|show|forgot)$/;

/** The name may be in any style: `DB_PASS`, `clientSecret`, `x-api-key` or `Access key`. */
export function kindOfName(name: string): NameKind | undefined {
  if (!STEM.test(name)) return undefined;
  const words = (name.match(WORD) ?? []).map((word) => word.toLowerCase());
  if (ABOUT.test(words.at(-1) ?? '')) return words.slice(-2).join(' ') === 'secret id' ? 'hint' : undefined;
  const isPhrase = words.at(-1) === 'phrase';
  while (words.length > 1 && SUFFIX.test(words.at(-1) ?? '')) words.pop();
  const [last = '', before = ''] = words.toReversed();
  if (HARMLESS.test(before)) return undefined;
  if (PASSWORD.test(last) || (isPhrase && /^(?:seed|recovery|secret)$/.test(last))) return 'password';
  if (TOKEN.test(last) || (last === 'key' && KEY_OWNER.test(before))) return 'token';
  if ((/^codes?$/.test(last) && CODE_OWNER.test(before)) || (last === 'auth' && /_auth$/i.test(name))) return 'token';
  return words.some((word) => HINT.test(word)) ? 'hint' : undefined;
}
