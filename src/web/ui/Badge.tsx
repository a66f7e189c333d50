import type { ReactNode } from 'react';
import { TONE_FILL, TONE_TEXT, type Tone } from './tone.ts';

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={`inline-flex h-5.5 shrink-0 items-center gap-1 rounded-full px-2 text-xs font-medium whitespace-nowrap [&_svg]:size-3.5 ${TONE_FILL[tone]} ${TONE_TEXT[tone]}`}
    >
      {children}
    </span>
  );
}
