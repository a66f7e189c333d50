// Values that stand beside a telling name: in variables, options, headers, URLs, code and configuration files.
import { kindOfName, type NameKind, STEM } from './names.ts';
import {
  isCode,
  isPlaceholder,
  isUnwordly,
  looksLikePassword,
  looksLikePhrase,
  looksRandom,
  readsAsSentence,
  type Span,
} from './values.ts';

/** `assigned`: the syntax leaves no doubt that a value follows. `labelled`: it may be prose or code. `beside`: only a space is between. */
type Link = 'assigned' | 'labelled' | 'beside';

const NAME = /[\w-][\w.-]*/g;
const LONGEST_NAME = 100;
/** What may close a name: a quote, bold type, or the bracket of `env["NAME"]`. */
const CLOSE = String.raw`(?:\\?["'\x60]|\*\*|__)?\]?`;
const VALUE_LABEL = `["']?(?:value|default|ParameterValue)["']?(?: ?[:=]|>) ?`;

/** Tried in order, right after a name. */
const LINKS: [RegExp, Link][] = (
  [
    // A name and a value as two fields: YAML's `name:` and `value:`, an XML attribute, a Terraform variable.
    [
      String.raw`${CLOSE}(?:</\w{1,20}>)?[,{\s]{0,60}(?:(?:type|description|sensitive) .{0,120}\s{1,20}){0,3}<?${VALUE_LABEL} {0,20}`,
      'assigned',
    ],
    [String.raw`</key>\s{0,40}<string>`, 'assigned'],
    [String.raw`(?: [\w:]{1,30}="[^"\n]{0,80}"){0,3}>(?:<!\[CDATA\[)?(?=[^<\s]{1,500}(?:\]\]>)?</)`, 'assigned'],
    // A YAML block, and the default in `${NAME:-value}`.
    [String.raw`: [|>][+-]?\r?\n {1,40}|:[-=](?=[^\s}]{1,200}\})`, 'assigned'],
    [`${CLOSE}=(?![=>~ ])`, 'assigned'],
    // A declaration with a type, and a fallback after `||` or `??`.
    [String.raw`:? &?[A-Za-z][\w[\]]{1,20} = (?=["'])|${CLOSE}\)? (?:\|\||\?\?|or) (?=["'])`, 'labelled'],
    [String.raw`${CLOSE}[ \t]{0,40}(?:=>|[:?]?=(?!=)|:(?!:)|：|->|→)(?:\*\*|__)?[ \t]{0,40}[([]?(?=\S)`, 'labelled'],
    // An argument, as in `setPassword("…")` or `define('DB_PASSWORD', '…')`.
    [String.raw`\((?=["'])|["']\)?(?:, ?|\.(?:fill|type|send_?[kK]eys)\()(?=["'])`, 'beside'],
    [String.raw`${CLOSE}[ \t]{1,60}(?:\\\n\s{0,40}|[|│][ \t]{0,60})?`, 'beside'],
  ] as const
).map(([source, link]) => [new RegExp(source, 'iy'), link]);

const QUOTED =
  /[bfrN@]?"((?:[^"\\\n]|\\.){0,4000})"|[bfrN$]?'((?:[^'\n]|''){0,4000})'|`([^`\n]{0,500})`|“([^”\n]{0,500})”/dy;
/** Signs belong to a value, unless another parameter, command or tag starts with them. */
const BARE = /["']?((?:(?!&&|\|\||[&;,][\w.-]{1,40}(?: \w{1,20})?[=:]|<\/|\]\]>|\\[nrt"'\n])[^\s"'`，。；]){1,4000})/dy;
const SCHEME = /(?:bearer|basic|token|bot|api-?key|key|ssws|oauth|splunk|negotiate|ntlm|[\w-]{1,20}(?:key|token)) +/iy;
const WORDS_TO_LINE_END = /[a-z]{2,12}(?: [a-z]{2,12}){3,24}(?=[."']?(?:\r?\n|$))/iy;
const LINE_END = /[ \t]{0,40}(?:\r?\n|$|#|\|)/y;
const LINE_START = /(?:^|\n)[\s>*+|-]{0,40}(?:[A-Za-z]{1,20} ){0,2}$/;
const OPENERS: Record<string, string> = { ')': '(', ']': '[', '}': '{', '>': '<' };

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Without the punctuation and the closing brackets of the text around it. */
export function withoutTail(value: string): string {
  let end = value.length;
  for (let rounds = 0; rounds < 6; rounds++) {
    const last = value.charAt(end - 1);
    const opener = OPENERS[last];
    if (opener ? value.includes(opener) : !/[.,;:|\\]/.test(last)) break;
    end--;
  }
  return value.slice(0, end).replace(/(?<=[^*])\*\*$/, '');
}

interface Value {
  start: number;
  text: string;
  isQuoted: boolean;
}

function valueAt(text: string, at: number): Value | undefined {
  const quoted = matchAt(QUOTED, text, at);
  const span = quoted?.indices?.slice(1).find(Boolean);
  // In Markdown, backticks also hold code.
  if (span) return { start: span[0], text: text.slice(...span), isQuoted: text[at] !== '`' };
  const bare = matchAt(BARE, text, at);
  // A quote that never closes is a clipped value, unless it ends a string around the name.
  if (!bare?.[1] || (bare[0] !== bare[1] && !/^\w/.test(bare[1]))) return undefined;
  return { start: bare.indices?.[1]?.[0] ?? at, text: withoutTail(bare[1]), isQuoted: false };
}

/** As `db_password` or `userToken`: a variable that holds the secret. */
function isVariableName(value: string): boolean {
  return /^[A-Za-z_]+$/.test(value) && kindOfName(value) !== undefined && !looksRandom(value);
}

/** `fillsLine`: the name and the value are all that their line holds, as in a configuration file. */
function isSecret(name: string, kind: NameKind, link: Link, { text, isQuoted }: Value, fillsLine: boolean): boolean {
  if (isPlaceholder(text) || (!isQuoted && isCode(text) && !(text.length >= 24 && looksRandom(text)))) return false;
  if (text.length >= 16 && !/\s|:\/\/|\.[a-z]{2,4}$/.test(text) && looksRandom(text))
    return kind !== 'hint' || !/^session$/i.test(name) || link === 'assigned';
  const isConstant = /^[A-Z\d_]+$/.test(name);
  if (kind === 'hint')
    return link !== 'beside' && (isConstant ? isUnwordly(text) && text.length >= 8 : looksLikePassword(text));
  if (/^\d+$/.test(text)) {
    const shortest = kind === 'password' && !/^pass$/i.test(name) ? 4 : 6;
    return text.length >= shortest && (link !== 'beside' || fillsLine || /pin$/i.test(name));
  }
  if (link === 'beside') return kind === 'password' || /[_.-]/.test(name) ? isUnwordly(text) : looksLikePassword(text);
  if (readsAsSentence(text)) return /phrase/i.test(name) && isQuoted;
  if (isUnwordly(text)) return true;
  if (!isQuoted && link === 'labelled' && /[^ -~]{2}/.test(text)) return false;
  if (isVariableName(text)) return isConstant && !text.includes('_') && (link === 'assigned' || fillsLine);
  if (isQuoted) return kind === 'password' || text.length >= 12 || /secret$/i.test(name) || isConstant;
  if (link === 'assigned') return kind === 'password' || name !== 'token' || text.length >= 8;
  // A lone word in a list, as in "Token: refreshed", is more often prose than a value.
  const isProse = /^[A-Z][a-z]+$|^pass$/.test(name) || (kind === 'token' && !/[_.-]|secret$/i.test(name));
  return fillsLine && text.length >= (isProse ? 14 : 4) && !/^[a-z]+(?:[A-Z_][a-z]+){1,2}$|^[A-Z_]+$|\//.test(text);
}

function linkAfter(text: string, name: string, end: number): { link: Link; valueStart: number } | undefined {
  for (const [pattern, link] of LINKS) {
    const match = matchAt(pattern, text, end);
    if (!match) continue;
    const isOption = link === 'beside' && /^-[\w-]{3}/.test(name) && !/^--no-/.test(name);
    return { link: isOption ? 'assigned' : link, valueStart: end + match[0].length };
  }
  return undefined;
}

export function* namedValues(text: string): Generator<Span> {
  let readUpTo = 0;
  for (const { 0: name, index } of text.matchAll(NAME)) {
    if (index < readUpTo || name.length > LONGEST_NAME || name.endsWith('.') || !STEM.test(name)) continue;
    const before = text.slice(Math.max(0, index - 60), index);
    // In "API key: …" the word before belongs to the name.
    const owner = /^(?:key|codes?|phrase|token)$/i.test(name) ? (/[A-Za-z]+ $/.exec(before)?.[0] ?? '') : '';
    const isParameter = /[?&]$/.test(before) && name === 'code';
    const kind = isParameter ? 'hint' : kindOfName(owner + name);
    const after = kind && linkAfter(text, name, index + name.length);
    if (!kind || !after) continue;

    const phrase = /phrase|mnemonic|seed/i.test(name) && matchAt(WORDS_TO_LINE_END, text, after.valueStart)?.[0];
    if (phrase && after.link !== 'beside' && looksLikePhrase(phrase)) {
      yield [after.valueStart, after.valueStart + phrase.length];
      continue;
    }
    const quote = /["']/.test(text.charAt(after.valueStart)) ? 1 : 0;
    const scheme = /auth/i.test(name) ? matchAt(SCHEME, text, after.valueStart + quote)?.[0] : undefined;
    const value = valueAt(text, after.valueStart + (scheme ? quote + scheme.length : 0));
    if (!value || (/^-/.test(value.text) && /^-/.test(name) && text[value.start - 1] === ' ')) continue;
    const end = value.start + value.text.length;
    const fillsLine = LINE_START.test(before) && matchAt(LINE_END, text, end) !== null;
    const isHeader = scheme !== undefined && after.link !== 'beside';
    const isFound = isHeader
      ? isUnwordly(value.text) || (value.text.length >= 12 && isSecret(name, 'token', 'assigned', value, false))
      : isSecret(name, kind, after.link, value, fillsLine);
    if (isFound) yield [value.start, end];
    // Reading a long value again for each name inside it would take quadratic time.
    if (isFound || (!value.isQuoted && value.text.length > LONGEST_NAME)) readUpTo = end;
  }
}
