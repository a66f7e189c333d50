import type { StepStatus } from './schema.ts';

export function counted(count: number, noun: string): string {
  // Loading a locale takes a fifth of a command's time, and small numbers need none.
  return `${count < 1000 ? count : count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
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

export const STATUS_SYMBOLS: Record<StepStatus, string> = {
  pending: '○',
  in_progress: '◉',
  completed: '●',
  cancelled: '✕',
  failed: '✗',
};
