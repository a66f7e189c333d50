import { type ReactNode, useMemo } from 'react';
import { diffWords } from '../../../plan/text/word-diff.ts';

const CONTEXT = 80;

function shortened(text: string): string {
  const characters = [...text];
  if (characters.length <= 3 * CONTEXT) return text;
  return `${characters.slice(0, CONTEXT).join('')} … ${characters.slice(-CONTEXT).join('')}`;
}

export function ChangedWords({ before, after }: { before: string; after: string }): ReactNode {
  const stretches = useMemo(() => diffWords(before, after), [before, after]);
  return (
    <span dir="auto" className="whitespace-pre-wrap">
      {stretches.map(({ text, change }, position) => {
        if (change === 'same') return shortened(text);
        return change === 'added' ? (
          <ins
            key={position}
            className="rounded-sm bg-done-soft px-0.5 text-done underline decoration-done/40 underline-offset-2"
          >
            {text}
          </ins>
        ) : (
          <del key={position} className="rounded-sm bg-danger-soft px-0.5 text-danger">
            {text}
          </del>
        );
      })}
    </span>
  );
}
