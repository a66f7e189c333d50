// Values that no syntax ties to a name: those in prose near a telling word, and those that are telling in themselves.
import { withoutTail } from './named-values.ts';
import {
  hasEveryKind,
  isPlaceholder,
  isUnwordly,
  looksLikePassword,
  looksLikePhrase,
  looksRandom,
  type Span,
} from './values.ts';

const PASSWORD_WORD =
  /pass(?:word|wd|phrase|code|wort)|\b(?:pw|pwd|pin|creds|credentials?|secret|token|(?:api|access|secret) key|log(?:ged)?[ -]?in|sign[ -]in|auth|authenticate|(?:add|create|new)[ _-]?(?:user|admin)|user add)\b|kennwort|contraseña|senha|mot de passe|пароль|密码|口令|パスワード|비밀번호/gi;
const KEY_WORD =
  /key|login|secret|token|auth|credential|passw|salt|hmac|\b(?:signing|seed|pat|bearer|totp|2fa|rand|licen[cs]e)\b|密钥|令牌|トークン/gi;
/** "The password is …", "set the password for root to …". */
const INTRODUCED =
  /(?:pass(?:word|wd|phrase|code|wort)|\bpw|\bpin|kennwort|contraseña|senha|mot de passe|пароль|密码|口令|パスワード|비밀번호)(?:(?: \([^\n)]{1,40}\))?(?: (?:is \w+ )?(?:for|of|on) [^\n]{1,60}?)?(?:\*\*)?(?: (?:is|was|to|ist|lautet|es|est|é|should be|will be|(?:has been |was |is )?(?:set|reset|changed) to)(?: now| still| just)?:?|:)(?:\*\*)?\s{1,3}|[是为は：:] ?| (?=["'`]))["'`“]?$/i;
/** An option, or a user's name. */
const BEFORE_PASSWORD = /(?:\s-[pPw] |\b(?:root|admin|sa|postgres|user \w{1,30})["'`]?(?:, ?| \/ |[ :/]))["'`]?$/;
/** A variable of any name, as in `ACME_API=…`. */
const VARIABLE_BEFORE = /\b(?!\w*(?:ID|SHA|HASH|SUM|REV|COMMIT|TAG|MD5|DIGEST))[A-Z][A-Z\d_]{2,}=["']?$/;
/** A value that such a word introduces is an identifier. */
const IDENTIFIED =
  /(?:commit|sha\d*|hash|digest|checksum|integrity|fingerprint|etag|public(?:[ _-]?key)?|publishable\w*|revision|version|cursor|nonce|idempotency\W?key|cache\W?key|trace|request|session|(?<![a-z])(?:uu|gu)?ids?|(?:key|ent|ion|est|ser|age|ool|ent|all)[_-]?id|uuid|ssh-\w+|nistp\d+|base64,|h1)\W{0,6}(?:is |was )?$/i;
/** Vendors mark their objects' ids as they do their keys. */
const ID_PREFIX =
  /^(?:(?:srv)?toolu|msg|req|resp|call|fc|rs|chatcmpl|run|thread|asst|file|batch|cus|pi|ch|sub|si|price|prod|evt|acct|in|pm|txn|cs|pk|user|org|usr|dpl|prj|team|ses|prt|wf|sha\d+|[A-Z]{1,4})[_-]|^(?:AAAA[BCE]|MII|iVBOR|Qm|age1|bc1)/;

/** An issue or a controller's action, as in `owner/repo#12` or `admin/users#new`. */
const REFERENCE = /^\W?[\w.-]+\/[\w./-]+#(?:\d+|[a-z_-]+)\W{0,3}$/;
const TOKEN = /(?:(?!&quot;)[^\s"'`“”‘’<>|,;\\\u3000-\u9fff\uac00-\ud7af\uff00-\uffef])+/g;
const BASE64 = /(?<![\w+/~-])[\w+/~-]{16,}={0,2}/g;
const PUBLIC_BLOCK = /-----BEGIN (?:CERTIFICATE|[A-Z ]{0,20}(?:PUBLIC KEY|SIGNATURE))[^-]{0,20}-----[^-]*/g;
const NEAR = 90;
const SHORTEST_ALONE = 20;

/** Answers, for places in rising order, whether one of the words is near. */
function nearness(text: string, words: RegExp): (start: number, end: number) => boolean {
  let places: number[] | undefined;
  let next = 0;
  return (start, end) => {
    places ??= [...text.matchAll(words)].map(({ index }) => index);
    while ((places[next] ?? Infinity) < start) next++;
    const before = places[next - 1] ?? -Infinity;
    const after = places[next] ?? Infinity;
    // A value on a line of its own belongs to the line before, as a command's output does.
    const isAlone =
      /(?:^|\n)[\s`>]*$/.test(text.slice(Math.max(0, start - 12), start)) &&
      /^`?(?:\s*\n|\s*$)/.test(text.slice(end, end + 4));
    if (start - before <= NEAR * (isAlone ? 2 : 1) && (isAlone || !text.slice(before, start).includes('\n')))
      return true;
    return after - end <= 30 && /^\W{0,2} (?:as|is|for) [\w ]*$/.test(text.slice(end, after));
  };
}

function* passwords(text: string): Generator<Span> {
  const isNear = nearness(text, PASSWORD_WORD);
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.length < 4 || token.length > 100 || !/[\d!@#$%^&*+-]/.test(token)) continue;
    const lead = /^(?:\*\*|[([])*(?:[\w.@-]{1,40}[:/=](?=[^/]))?/.exec(token)?.[0].length ?? 0;
    const value = withoutTail(token.slice(lead));
    const [start, end] = [index + lead, index + lead + value.length];
    const before = text.slice(Math.max(0, start - NEAR), start);
    if (REFERENCE.test(token)) continue;
    if (isNear(start, end)) {
      const isValue = isUnwordly(value) || looksLikePhrase(value) || /^\d{4,12}$/.test(value);
      if ((isValue && INTRODUCED.test(before)) || (looksLikePassword(value) && !IDENTIFIED.test(before)))
        yield [start, end];
    } else if (value.length >= 8 && /^[\w!@#$%^&*+?~-]+$/.test(value) && !isPlaceholder(value)) {
      // With nothing to announce it, it takes every kind of character, or something before it that a password often follows.
      const isAfterOption = BEFORE_PASSWORD.test(before) && looksLikePassword(value);
      if (
        isAfterOption ||
        (hasEveryKind(value) && /[!#$^&*]|@.*[A-Z]|[A-Z].*@\d+$/.test(value) && !/^[#@$*&]|\*$|#L?\d{1,3}$/.test(value))
      )
        yield [start, end];
    }
  }
}

function* quotedPhrases(text: string): Generator<Span> {
  for (const { 0: quoted, index } of text.matchAll(/(?<=["'`“])[A-Za-z][\w -]{5,200}(?=["'`”])/g)) {
    const before = text.slice(Math.max(0, index - NEAR), index);
    const isValue = looksLikePhrase(quoted) || (/^[a-z-]+$/.test(quoted) && / (?:is|to|was):? .$/.test(before));
    if (isValue && !isPlaceholder(quoted) && INTRODUCED.test(before)) yield [index, index + quoted.length];
  }
}

/** Mixed capitals, small letters and digits. Hexadecimal text alone is more often a hash or an id. */
function isRandomAlone(value: string, before: string): boolean {
  if (value.length < SHORTEST_ALONE || ID_PREFIX.test(value) || !/[A-Z].*[A-Z]/.test(value.slice(0, 200))) return false;
  if (!/[a-z].*[a-z]/.test(value.slice(0, 200)) || /[a-z]{4}\/[a-z]{4}|^\/\w+\/[a-z]/.test(value)) return false;
  // Part of an address or of a file's name.
  if (/[./\\]$/.test(before)) return false;
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  return runs.join('').length / runs.length < (/\d/.test(value) ? 2.5 : 2.2);
}

function* randomValues(text: string): Generator<Span> {
  const isNear = nearness(text, KEY_WORD);
  const open = text.replace(PUBLIC_BLOCK, (block) => ' '.repeat(block.length));
  for (const { 0: value, index } of open.matchAll(BASE64)) {
    const end = index + value.length;
    if (!looksRandom(value) || /^\.[a-z]{2,5}\b/.test(text.slice(end, end + 7))) continue;
    const before = text.slice(Math.max(0, index - 40), index);
    if (IDENTIFIED.test(before)) continue;
    const isPath = /[./\\]$/.test(before) || /^\/|[a-z]{3}\/.*\/|\/[a-z]{4,}(?:\/|$)/.test(value.slice(0, 200));
    const isCommit = /^[\da-f]{40}$/.test(value) && !/(?:key|token|secret|is|to|with)\W{1,4}$/i.test(before);
    const isName = /(?:^|-)[a-z]{4,}-[a-z]{3,}-|\d{4}-\d\d-\d\d/.test(value) || ID_PREFIX.test(value);
    const isAnnounced = isNear(index, end) || (VARIABLE_BEFORE.test(before) && /^[^-]{24,}$/.test(value));
    if ((isAnnounced && !isPath && !isCommit && !isName) || isRandomAlone(value, before)) yield [index, end];
  }
}

export function* looseSecrets(text: string): Generator<Span> {
  yield* passwords(text);
  if (/["'`“]/.test(text)) yield* quotedPhrases(text);
  if (/\S{16}/.test(text)) yield* randomValues(text);
}
