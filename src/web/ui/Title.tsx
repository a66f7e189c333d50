import type { ReactNode } from 'react';

/** Matches "`src/app.ts`". */
const CODE_SPAN = /`([^`]+)`/;

export function hasCodeSpan(title: string): boolean {
  return CODE_SPAN.test(title);
}

export function plainTitle(title: string): string {
  return title.split(CODE_SPAN).join('');
}

/** A title with its code spans. Any other Markdown in it stays text. */
export function Title({ text }: { text: string }): ReactNode {
  return text.split(CODE_SPAN).map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part));
}
