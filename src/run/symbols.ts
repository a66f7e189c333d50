// The names in code that a plan's text may also have.
const LONGEST_READ = 20_000;
const MOST_SYMBOLS = 200;
/** `applyCoupon`, `max_age`, `dry-run`, or a plain name that is called or defined, as in `mkdir(`. */
const SYMBOL = /\b[A-Za-z][A-Za-z\d]*(?:[_-][A-Za-z\d]+)*\(?/g;
const IS_MORE_THAN_A_WORD = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[_-]|\w{3}\($/;
/** An escape in JSON would otherwise join the next name. */
const ESCAPE = /\\[ntr]/g;
/** In a tool's arguments: the names of its fields, and the file's path, which is a clue of its own. */
const NOT_CODE = /"(?:file_path|filePath|notebook_path)":"[^"]*"|(?<=[{,])"\w+":/g;
/** Longer ones are keys or data. */
const LONGEST_SYMBOL = 40;

export function symbolsIn(text: string): string[] {
  const found = text.slice(0, LONGEST_READ).replace(NOT_CODE, ' ').replace(ESCAPE, ' ').match(SYMBOL) ?? [];
  const names = found.filter((name) => name.length <= LONGEST_SYMBOL && IS_MORE_THAN_A_WORD.test(name));
  return [...new Set(names.map((name) => name.replace('(', '')))].slice(0, MOST_SYMBOLS);
}
