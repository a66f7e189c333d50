import type { ReactNode } from 'react';
import { create } from 'zustand';

const TICK_MS = 10_000;

export const useNow = create<number>(() => Date.now());
setInterval(() => useNow.setState(Date.now()), TICK_MS);

export function durationText(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (ms < 1000) return 'under a second';
  if (minutes < 1) return `${Math.floor(ms / 1000)} s`;
  if (minutes < 60) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / (24 * 60))} d`;
}

export function Ago({ at }: { at: string }): ReactNode {
  const elapsed = useNow() - Date.parse(at);
  return (
    <time
      dateTime={at}
      // Formatted on hover, because loading the locale would delay the page.
      onPointerEnter={({ currentTarget }) => currentTarget.setAttribute('title', new Date(at).toLocaleString())}
      className="whitespace-nowrap tabular-nums"
    >
      {elapsed < 60_000 ? 'just now' : `${durationText(elapsed)} ago`}
    </time>
  );
}
