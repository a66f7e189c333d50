// Users' text in Markdown: it renders as the same text, and reads as plain text too.

/** A code span, or a mention such as `@octocat`, which would notify somebody. */
const AS_CODE = /(`[^`|<\\\p{C}\u2028\u2029]+`(?!`)|(?<![^\s(])@[\w/-]+(?![\w/`-]))/u;
/** Only these places give a character a meaning: `out_1`, `a > b` and `#2` have none. */
const MARKUP = /[`*[\]|~$]|\\(?![\p{L}\p{N}])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<!\S)#(?=#*\s*$)/gu;
/** What would open a quote, a heading, a list or a rule. */
const BLOCK_START = /^(?:[>#+=-]|\d+(?=[.)](?:\s|$)))/;
const ENTITY_START = /&(?=#?\w+;)/g;
const TAG_START = /<(?!\s)/g;

function visible(text: string): string {
  return text
    .replace(/[\r\n\u2028\u2029]+/g, ' ↵ ')
    .replace(/[\p{Cc}\u200b\u202a-\u202e\u2066-\u2069]/gu, (hidden) =>
      hidden === '\t' ? ' ' : `U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`,
    );
}

/** `<` and `&` take entities, because renderers disagree about a backslash before them. */
function escaped(text: string): string {
  return text.replace(MARKUP, '\\$&').replace(ENTITY_START, '&amp;').replace(TAG_START, '&lt;');
}

function asCode(text: string): string {
  return text.startsWith('`') ? text : `\`${text}\``;
}

/** For a place within a line. Code spans stay code. */
export function inlineText(text: string): string {
  return visible(text)
    .split(AS_CODE)
    .map((part, at) => (at % 2 === 1 ? asCode(part) : escaped(part)))
    .join('');
}

/** For the start of a paragraph or of a list's item. */
export function blockText(text: string): string {
  return inlineText(text.trim()).replace(BLOCK_START, (start) => (/\d/.test(start) ? `${start}\\` : `\\${start}`));
}

/** A command in a table's cell, where a code span cannot hold every character. */
export function exactText(text: string): string {
  return /^[^`|<\\\p{C}\u2028\u2029]+$/u.test(text) ? `\`${text}\`` : escaped(visible(text));
}

export function fenced(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}
