// Hides credentials in text that is about to be shown, noted or sent. Every pattern runs in linear time.

export const MASK = '[masked]';

const SECRET_WORD =
  '(?:password|passwd|passphrase|secret|token|credentials?|(?:api|access|secret|private|signing|encryption|account)[_-]?key)';
const QUOTED = String.raw`"(?:[^"\\\n]|\\.){1,4000}"|'[^'\n]{1,4000}'|\\"[^"\\\n]{1,4000}\\"`;
const VALUE = String.raw`(${QUOTED}|[^\s"'\\&;,|)}\]${'`'}]+)`;

/** Recognised by their own shape, wherever they stand. */
const SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)/g,
  /(?<![\w-])(?:sk-(?=[\w-]{0,80}\d)[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|whsec_[\w+/=]{16,})/g,
  /\b(?:gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|npm_[A-Za-z0-9]{30,}|pypi-[\w-]{40,}|hf_[A-Za-z0-9]{30,})/g,
  /\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{30,}|ya29\.[\w-]{20,}|xox[abeprs]-[\w-]{10,}|xapp-[\w-]{10,})/g,
  /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/g,
  /(?<!\d)\d{8,10}:AA[\w-]{30,}/g,
  /(?<![\w-])ph_[a-z]{1,12}_[\w-]{30,}/g,
];

/** Recognised by what stands before them: the first group stays, and the second is the secret. */
const LABELLED = [
  /(:\/\/[^\s:/@]{0,200}:)([^\s/]{1,500})(?=@)/g,
  /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/|\/bot\/v2\/hook\/)([\w/-]+)/g,
  /(authorization\\?["']?: ?\\?["']?(?:bearer|basic|token) )([^\s"'\\]+)/gi,
  /(\bBearer )((?=[\w.~+/-]{0,80}\d)[\w.~+/=-]{16,})/g,
  new RegExp(`((?:${SECRET_WORD}|_pwd|_pass|[?&]sig)(?:=(?!=)| = (?=["'])))${VALUE}`, 'gi'),
  new RegExp(String.raw`(${SECRET_WORD}\\?["']?: ?)(${QUOTED}|(?=[\w+/.!@#-]{0,80}\d)[\w+/=.!@#-]{6,})`, 'gi'),
  new RegExp(`(--[a-z-]{0,30}${SECRET_WORD} )(?!-)${VALUE}`, 'gi'),
  /(\bcurl\b[^\n|;]{0,300}? (?:-u|--user) ["']?[^\s:]{1,200}:)([^\s"']+)/g,
  /(\b(?:mysql\w{0,5}|mariadb)\b[^\n|;]{0,300}? -p|\bsshpass -p ?)("[^"\n]+"|'[^'\n]+'|\S+)/g,
  /(\b(?:password|identified by) )('[^'\n]+')/gi,
];

/** A variable, a placeholder or a switch names a secret without being one. */
const NO_SECRET = /^(?:\$[{(\w]|<|%\w+%$|\{\{|\[masked|\*+$|(?:true|false|null|none)$)/i;

export function maskSecrets(text: string): { text: string; count: number } {
  let count = 0;
  let masked = text;
  for (const shape of SHAPES) {
    masked = masked.replace(shape, () => {
      count += 1;
      return MASK;
    });
  }
  for (const pattern of LABELLED) {
    masked = masked.replace(pattern, (whole, label: string, value: string) => {
      const quote = value.match(/^\\?["']/)?.[0] ?? '';
      if (NO_SECRET.test(value.slice(quote.length, value.length - quote.length))) return whole;
      count += 1;
      return `${label}${quote}${MASK}${quote}`;
    });
  }
  return { text: masked, count };
}
