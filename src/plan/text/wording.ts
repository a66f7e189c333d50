/** A whole number as "20,000". Not by `toLocaleString`, whose first use costs a page or a command 20 ms. */
export function numeral(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, noun: string): string {
  return `${numeral(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a, b and c", cut short with "and 4 more" past `most`. */
export function listed(items: readonly string[], most = 8): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

export function stepsNamed(ids: readonly string[]): string {
  return `${ids.length === 1 ? 'step' : 'steps'} ${listed(ids)}`;
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export function sentence(text: string): string {
  return /[.!?。！？]$/.test(text) ? text : `${text}.`;
}

/** What was thrown, in words. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Letters and digits alone, so that markup and line breaks make no difference. */
export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

/** `workedOn` counts steps that were only seen, which are never called done. */
export function progressText(done: number, workedOn: number, total: number): string {
  if (done === 0 && workedOn > 0) return `${numeral(workedOn)} of ${numeral(total)} worked on`;
  return `${numeral(done)} of ${numeral(total)} done${workedOn > 0 ? `, ${numeral(workedOn)} worked on` : ''}`;
}
