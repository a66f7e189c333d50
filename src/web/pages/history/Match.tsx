import type { ReactNode } from 'react';
import type { MatchKind } from '../../../plan/views/searchable.ts';

const KINDS: Record<MatchKind, string> = {
  command: 'Command',
  file: 'File',
  reason: 'Reason',
  comment: 'Comment',
  note: 'Note',
  message: 'Message',
};

/** The line of a run that a search found, with the words marked. */
export function Match({ kind, text, search }: { kind: MatchKind; text: string; search: string }): ReactNode {
  const words = search
    .trim()
    .split(/\s+/)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const parts = text.split(new RegExp(`(${words.join('|')})`, 'i'));
  return (
    <p className="-mt-1 flex gap-2 pr-4 pb-3 pl-15 text-xs/5 max-md:pl-14">
      <span className="shrink-0 text-muted">{KINDS[kind]}</span>
      <span
        dir="auto"
        className={`line-clamp-2 wrap-anywhere ${kind === 'command' || kind === 'file' ? 'font-mono' : ''}`}
      >
        {parts.map((part, at) =>
          at % 2 === 1 ? (
            <mark key={at} className="rounded-sm bg-hazard/30 text-ink">
              {part}
            </mark>
          ) : (
            part
          ),
        )}
      </span>
    </p>
  );
}
