import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { UnreachableError } from '../../client/index.ts';
import { messageOf } from '../../plan/text/wording.ts';
import { TONE_FILL, TONE_TEXT } from './tone.ts';

const ICONS = { neutral: Info, caution: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone: keyof typeof ICONS;
  /** Part of the page's content, which a screen reader need not announce on arrival. */
  still?: boolean;
  children: ReactNode;
}

export function Callout({ tone, still, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div role={still ? undefined : 'alert'} className={`flex gap-2 rounded-lg px-3 py-2.5 ${TONE_FILL[tone]}`}>
      <Icon className={`mt-0.5 ${TONE_TEXT[tone]}`} />
      <div className="min-w-0 flex-1 space-y-1.5 wrap-anywhere">{children}</div>
    </div>
  );
}

/** Turns an error into a message for the user. */
export function explain(error: unknown): string {
  if (error instanceof UnreachableError) return 'The server did not answer. Check that it is running, then try again.';
  return messageOf(error);
}
