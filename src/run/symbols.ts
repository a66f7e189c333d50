// The names in an edit that a plan's text may also have.
const LONGEST_READ = 20_000;
const MOST_SYMBOLS = 200;
/** A name with an inner capital or an underscore, such as `applyCoupon` or `max_age`. */
const SYMBOL = /\b[A-Za-z][a-z\d]*(?:[A-Z_][A-Za-z\d]+)+\b/g;
/** An escape in JSON would otherwise join the next name. */
const ESCAPE = /\\[ntr]/g;
/** Longer ones are keys or data. */
const LONGEST_SYMBOL = 40;

export function symbolsIn(text: string): string[] {
  const found = text.slice(0, LONGEST_READ).replace(ESCAPE, ' ').match(SYMBOL) ?? [];
  return [...new Set(found)].filter(({ length }) => length <= LONGEST_SYMBOL).slice(0, MOST_SYMBOLS);
}
