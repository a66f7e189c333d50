// Secrets that are known by their own shape, or by a fixed syntax around them. Every pattern runs in linear time.
import { groupSpan, isPlaceholder, isUnwordly, looksRandom, type Span } from './values.ts';

/** What vendors' keys start with. docs/secrets.md says how the list is checked. */
const PREFIXES = String.raw`
  sk- [sr]k_(?:live|test|prod)_ sk_ whsec_ gh[pousr]_ github_pat_ gl(?:pat|ptt|rt|dt|ft|cbt|ffct|imt|agent|oas|soat)- gl(?:sa|c)_
  GR1348941 pypi- npm_ hf_ api_org_ AIza GOCSPX- ya29\. 1//0 xox[a-z][-.] xapp- SG\. hv[sbr]\. dp\.(?:st|pt|sa|ct)\. AGE-SECRET-KEY-
  do[por]_v1_ shp(?:at|ss|ca|pa)_ sbp_ sb_secret_ lin_api_ dckr_(?:pat|oat)_ ntn_ secret_ gsk_ r8_ re_ pplx- xai- tskey- nfp_ figd_
  sntry[su]_ dapi key- PMAK- ATATT ATBB NR(?:AK|II)- pul- rubygems_ sq0[a-z]{3}- EAA[AMC] pscale_[a-z]{2,5}_ fo1_ fm[12][ar]?_ ops_eyJ
  p8e- LTAI AKCp cmVmd ABSK bedrock-api-key- CLOJARS_ v1\.0- duffel_(?:test|live)_ dt0c01\. EZ[AT]K FLWSECK[_-] fio-u- eyJrIjoi HRKU- ico-
  s-s4t2(?:ud|af)- sha256~ pnu_ rdme_ tk-us- xkeysib- sm_[aps]at_ shippo_(?:live|test)_ sgp_ [ps]at\. vc[piark]_ bkua_ CCIPAT_ ph[xs]_
  lsv2_ tvly- pcsk_ nvapi- rnd_ ph_[a-z]{1,12}_`
  .trim()
  .split(/\s+/);
const PREFIXED = new RegExp(
  String.raw`(?<![\w-])(?:${PREFIXES.join('|')})([\w+/-](?:[.=]{0,3}[\w+/-]){9,8000}={0,2})`,
  'g',
);
/** A key has a long stretch with no separator and no word, unlike `sk-learn-pipeline` or `secret_manager_client`. */
const STRETCH = /[A-Za-z\d]{10,}/g;

function isKeyBody(body: string): boolean {
  if (/^(.)\1+$/.test(body)) return false;
  const isUnwordlyStretch = (part: string): boolean =>
    /\d/.test(part) || part.length >= 28 || /(?:[A-Z][^A-Z]*){5}/.test(part);
  return (
    (body.length >= 16 && (body.match(STRETCH) ?? []).some(isUnwordlyStretch)) ||
    (body.length >= 20 && looksRandom(body))
  );
}

const SHAPES = [
  /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z\d ]{0,40}-----|$)/g,
  new RegExp(
    `(?<![\\w-])(?:${[
      String.raw`(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z\d])[A-Z\d]{16}\b|SK[\da-f]{32}\b|API-[A-Z\d]{26}\b|s\.(?=\w{0,23}\d)\w{24}\b`,
      String.raw`eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*){1,3}(?<!\.)|[\da-f]{32}-us\d{1,2}\b|\w{14}\.atlasv1\.[\w=-]{30,}`,
      String.raw`A3-[A-Z\d]{6}(?:-[A-Z\d]{5,11}){4,5}|pat\w{14}\.[\da-f]{64}|[\w~.]{3}\dQ~[\w~.-]{30,40}|\w{6}_\w{29}_mmk|(?:sc|ext|scauth|authress)_\w{5,30}\.\w{4,6}\.acc[\w.+/=-]{40,}`,
      String.raw`[MNO][\w-]{22,27}\.[\w-]{6}\.(?=[\w-]{0,40}\d)[\w-]{27,40}|\d{15,16}[|%][\w-]{27,40}|[a-z\d]{6}\.(?=[a-z]{0,15}\d)[a-z\d]{16}\b`,
    ].join('|')})`,
    'g',
  ),
  // A Telegram bot's token, and a password's hash as /etc/shadow and htpasswd have it.
  /(?<!\d)\d{8,10}:AA[\w-]{30,}/g,
  /\$(?:2[aby]|[156y]|apr1|argon2i?d?)\$[\w$./+=,]{20,}/g,
];

/** A pattern is run, and so compiled, only for a text that has one of the hints before it. The hook starts anew for each call. */
type Guarded = [hints: string, pattern: RegExp];

/** The first group is the secret. */
const IN_SYNTAX: Guarded[] = [
  // The user's part of a URL, or of a database address with no scheme.
  [
    '@',
    /:\/\/[^\s:/]{0,200}:(?!\d{1,5}[/?])([^\s"'`]{1,300}?)@(?![^\s"'`/?,]{0,100}@|[\w-]{1,20}\/[^\s@]{0,40}@)(?=[\w[$<{/])/dg,
  ],
  ['@', /:\/\/((?=[\w-]{0,40}\d)[\w-]{20,500})(?::[\w-]{0,20})?@/dg],
  ['@', /(?<![\w/:.-])\w{1,60}:([^\s:]{1,200})@(?:tcp|unix)\(/dg],
  [
    'oracle|sql|pdp|rman',
    /(?:oracle:\w{3,4}:|\b(?:sqlplus|impdp|expdp|rman|sqlldr) (?:-\w+ |target |userid=)?["']?)\w{1,60}\/([^\s]{1,200}(?=@)|[^\s@]{1,200})/dg,
  ],
  // A webhook's address is its key.
  [
    'hook|hc-ping|/with/|infura|alchemy',
    /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|\/bot\/v2\/hook|\/IncomingWebhook|hooks\.zapier\.com\/hooks\/catch|hc-ping\.com|\/with\/key|\/deploy_hooks|\/build_hooks|(?:infura\.io|alchemy\.com)\/v\d)\/([\w/-]{8,})/dg,
  ],
  ['bearer', /\bBearer ((?=[\w.~+/-]{0,80}\d)[\w.~+/=-]{12,})/dg],
  ['cookie', /(?:cookie["']?: ?["']?|--cookie[ =]["']?)[\w.-]{1,80}=([^\n"'`\\]{1,4000})/dgi],
  // SQL, as in IDENTIFIED WITH plugin BY '…' or SET PASSWORD FOR user = '…'.
  [
    'password|identified',
    /\b(?:password(?: for \S{1,80})?|identified(?: with \w{1,40})? (?:by|as))[ =(]{1,4}N?'([^'\n]{1,500})'/dgi,
  ],
  [
    'crypt|md5|hash|password|secure',
    /\b(?:crypt|md5|hashpw|hashSync|password_hash|make_password|ConvertTo-SecureString(?: -String)?)[( ]b?["']([^\n"']{4,200})["']/dg,
  ],
  // A user and a password as two arguments.
  ['login|auth', /(?:login|basic_?auth|auth ?= ?)\(u?["'][^\n"']{1,120}["'], ?["']([^\n"']{1,200})["']\)/dgi],
  // A line of .pgpass, and one of .netrc.
  [':', /(?<![^\s"'])[\w.*-]{1,200}:(?:\d{4,5}|\*):[\w*-]{1,60}:[\w*.-]{1,60}:([^\s"']{1,200})/dg],
  ['password', /\blogin \S{1,100}\s{1,20}password (\S{1,200})/dg],
  // The text of a Wi-Fi network's QR code.
  ['wifi', /\bWIFI:[^\n]{0,100}?\bP:([^\n]{1,100}?);(?:;|[A-Z]:|$)/dg],
  // Redis's access rules, and the keys of network devices.
  ['user ', /\b(?:setuser|user) \S{1,60} on [^\n>]{0,80}>([^\s"']{4,200})/dgi],
  [
    'enable |username |community',
    /\b(?:(?:enable|username \S{1,60}(?: privilege \d+)?) (?:secret|password)(?: \d)?|snmp-server community|r[ow]community) (?=\S{0,40}[\d_!@#-])(\S{4,200})/dg,
  ],
];

/** The first group is a secret unless it is an ordinary word: the last argument in `auth=("ci", "…")`, or the end of `-u ci:…`. */
const IF_UNWORDLY: Guarded[] = [
  ['identified', /\bidentified by "?([^\s"';]{1,200})/dgi],
  [
    '(|[',
    /(?:auth\w{0,20}|login|sign_?in|credentials?|connect(?:ion)?|bind\w{0,2}|hmac|jwt\.\w{4,6}|create_?\w{0,5}user)\W{0,4}[([](?:[^\n()]{1,120}?, ?)["']([^\s"']{1,200})["'] ?[,)\]]/dgi,
  ],
  [
    ':',
    /(?:\s(?:-[uU]|--(?:proxy-)?user|--auth|--[a-z-]{0,10}creds)[ =]?|(?:auth|credentials|creds|login|btoa|b64encode)["']?[:=( ]{1,3}b?)["'`]?[\w.@-]{1,100}:([^\s"'`]{1,200})/dgi,
  ],
];

const LONG_WORD = /\S{16}/;

function* shapesIn(text: string): Generator<Span> {
  for (const { 0: key, 1: body = '', index } of text.matchAll(PREFIXED)) {
    if (isKeyBody(body)) yield [index, index + key.length];
  }
  for (const pattern of SHAPES) {
    for (const { 0: key, index } of text.matchAll(pattern)) yield [index, index + key.length];
  }
}

function* matchesOf(patterns: Guarded[], text: string): Generator<RegExpExecArray> {
  const lowerCase = text.toLowerCase();
  for (const [hints, pattern] of patterns) {
    if (hints.split('|').some((hint) => lowerCase.includes(hint))) yield* text.matchAll(pattern);
  }
}

export function* shapedSecrets(text: string): Generator<Span> {
  if (LONG_WORD.test(text) || text.includes('PRIVATE KEY')) yield* shapesIn(text);
  for (const match of matchesOf(IN_SYNTAX, text)) {
    const value = match[1] ?? '';
    if (!isPlaceholder(value) && !/^(?:pass(?:word)?|pwd?)$/i.test(value)) yield groupSpan(match);
  }
  for (const match of matchesOf(IF_UNWORDLY, text)) if (isUnwordly(match[1] ?? '')) yield groupSpan(match);
}
