// What a value looks like: a placeholder, code, a password or random text.

/** From and to, as offsets into a text. */
export type Span = readonly [start: number, end: number];

export const MASK = '[masked]';

const VARIABLE =
  /^(?:\$[{(]|\$[A-Z_][A-Z\d_]*(?:$|[/:"'])|\$[a-z_]+$|\$[a-z]+[A-Z][A-Za-z]+$|\$env:|\$\d$|%\w+%$|%[sdv]$|[#%]?\{)/;
const BLANK =
  /^(?:<|\[(?:masked|redacted|filtered|hidden)|\(?(?:redacted|sensitive|hidden)\b|[*x•.#_-]+$|\.{3}|…|(?:your|my)[_-](?:[a-z]+[_-])*(?:key|token|secret|password|here)$|[a-z_-]+[_-]here$)/i;
/** A template, a regular expression or a Markdown link. */
const EXPRESSION = /\$\{[A-Za-z]|^\/(?:\^|\\|\(\?|\[)|\]\((?:http|[./#])/;
const SWITCH_OR_TYPE =
  /^(?:true|false|yes|no|on|off|nil|null|none|undefined|string|str|text|bytes|number|int|bool(?:ean)?|any|unknown|required|optional|enabled|disabled|include|omit|same-origin|inherit|read|write|varchar.*|secretstr|bearer|basic|changed|updated|missing|invalid|expired|unchanged|placeholder|todo|tbd)[?!]?$/i;
/** Where a secret is kept, as in `env:TOKEN`, `op://vault/item` or `/run/secrets/db`. */
const REFERENCE =
  /^(?:(?:process\.)?env[.[(:]|os\.(?:environ|getenv)|arn:|(?:op|vault|file|https?):\/\/|!(?:Ref|Sub|vault)|[.~]{1,2}\/|\/[a-z][\w.-]*(?:\/[a-z.][\w.-]*)+\/?$)/;
/** As in `getToken()`, `user.password` or `args[1]`. */
const CODE = /^[!&*@]?[A-Za-z_$][A-Za-z_$.:]*\d{0,3}(?:\.\w+)*(?:[([<]|$(?<=[A-Za-z_][.:][A-Za-z_]+!?))|^[([]/;

/** A variable, a placeholder, a type or a switch names a secret without being one. */
export function isPlaceholder(value: string): boolean {
  return (
    value === '' || [VARIABLE, BLANK, EXPRESSION, SWITCH_OR_TYPE, REFERENCE].some((pattern) => pattern.test(value))
  );
}

export function isCode(value: string): boolean {
  return CODE.test(value) && !hasEveryKind(value);
}

/** A word, a run of capitals or a number. */
const RUN = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const HEX = /^(?:0x)?[\da-f-]+$/i;
const SIGN = /[!@#$%^&*+?~]/;

function meanRunLength(value: string): number {
  const runs = value.match(RUN) ?? [];
  return runs.length === 0 ? Infinity : runs.join('').length / runs.length;
}

/** Random text changes between small letters, capitals and digits far more often than names and paths do. */
export function looksRandom(value: string): boolean {
  if (!/[A-Za-z]/.test(value)) return false;
  if (!/\d/.test(value)) return /[a-z]/.test(value) && meanRunLength(value) < 2.6;
  return HEX.test(value) || meanRunLength(value) < (/[-_/.]/.test(value) ? 2.9 : 3.4);
}

/** Small letters, capitals, digits and signs, as a password policy asks. */
export function hasEveryKind(value: string): boolean {
  return [/[a-z]/, /[A-Z]/, /\d/, SIGN].every((kind) => kind.test(value));
}

/** Names with digits or signs that are no passwords: algorithms, versions, amounts, dates, files and addresses. */
const TECHNICAL = [
  /^(?:sha|md|aes|rsa|[hre]s|argon|pbkdf|oauth|base|utf|ipv|u?int|float|ed|x|tls|ssl|pkcs|fido|saml|auth|rfc|iso|cve|https?|scram-sha|hmac-sha)[-_]?v?\d[\w.-]{0,12}$/i,
  /^[~^<>=v]{0,2}\d+(?:[.,:/-]\d+)*[+%]?-?(?:[a-z]{1,10}|T[\d:.]+Z?)?$/,
  /^[\w@.~/-]+\.[a-z]{1,10}(?::\d+(?:[-:]\d+)?)?\/?$/,
  /^(?:[#@-]|[\w.@-]*\/[a-z][\w./{}:*-]*$|[\w/-]+[@:]v?\d[\d.]*$|[A-Z]{1,8}-\d+$|[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$)/,
];

/** Unlike an ordinary word, it has a digit or a sign inside. That is enough right after "password". */
export function isUnwordly(value: string): boolean {
  if (value.length < 5 || isPlaceholder(value) || isCode(value) || /[^ -~]{2}/.test(value)) return false;
  if (hasEveryKind(value) && !/\.[a-z]{2,}$|:\/\//.test(value)) return true;
  if (value.length >= 16 && !/[./]/.test(value) && looksRandom(value)) return true;
  return /\d|\w[!@#$%^&*+]+\w|\w[#$%^&]/.test(value) && !TECHNICAL.some((pattern) => pattern.test(value));
}

/** As `TestLoginV2`, `db-prod-1` or `user_2fa`. */
const NAME_WITH_NUMBER =
  /^(?:[A-Za-z][a-z]+|[A-Z]{2,5})*(?:[Vv]\d|(?:E2E|e2e|2FA|2fa|S3|EC2|K8s|I18n|Auth[02]|(?:Sha|SHA|Base|Int|Utf|UTF|Argon)\d+))[A-Za-z]*$|^[a-z\d]+(?:[-_.:=][a-z\d]+)+$/;

/** As `s3cr3t_p4ss`. */
const DIGITS_FOR_LETTERS = /^(?=(?:.*?[g-z][013457][a-z]){2})[\w-]{8,30}$/i;

/** Unwordly enough to count some words away from "password". */
export function looksLikePassword(value: string): boolean {
  if (value.length < 8 || !/[A-Za-z]/.test(value) || !isUnwordly(value)) return false;
  if (hasEveryKind(value) || DIGITS_FOR_LETTERS.test(value)) return true;
  if (NAME_WITH_NUMBER.test(value) || /[=/()[\]{}<>|]|^[\w.-]+@[\w.-]+$/.test(value)) return false;
  return !HEX.test(value) && (SIGN.test(value) || /\d.*\d|\d[a-z]/i.test(value));
}

const JOINING_WORD = /\b(?:the|an?|is|are|be|to|of|for|and|or|not|in|with|from|your|must|it|that|this|will|on)\b/i;

/** Words that make no sentence, as in a passphrase or a wallet's recovery phrase. */
export function looksLikePhrase(value: string): boolean {
  return /^[a-z]{2,12}(?:[ -][a-z]{2,12}){3,24}$/i.test(value) && !JOINING_WORD.test(value);
}

export function readsAsSentence(value: string): boolean {
  return value.includes(' ') && (JOINING_WORD.test(value) || /\b(?:password|token|secret|key)s?\b/i.test(value));
}

/** The span of a match's group. The pattern needs the `d` flag. */
export function groupSpan(match: RegExpMatchArray, group = 1): Span {
  return match.indices?.[group] ?? [0, 0];
}
