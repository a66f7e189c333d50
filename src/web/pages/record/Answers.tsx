import { CircleHelp, CircleX, type LucideIcon, Play, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer, Line } from '../../../plan/record/answers.ts';
import type { Moment } from '../../../plan/record/track.ts';
import { Title } from '../../ui/Title.tsx';

const TONES: Record<NonNullable<Line['tone']>, { icon: LucideIcon; look: string }> = {
  danger: { icon: CircleX, look: 'text-danger' },
  caution: { icon: TriangleAlert, look: 'text-caution' },
  unknown: { icon: CircleHelp, look: 'text-muted' },
};

function AnswerLine({ line, onSeek }: { line: Line; onSeek: (moment: Moment) => void }): ReactNode {
  const { text, tone, seq, call } = line;
  const mark = tone && TONES[tone];
  const words = (
    <>
      {mark && <mark.icon className={`mt-1.25 size-3.5 shrink-0 ${mark.look}`} />}
      <span dir="auto" className={`min-w-0 flex-1 wrap-anywhere ${tone === 'unknown' ? 'text-muted' : ''}`}>
        <Title text={text} />
      </span>
    </>
  );
  if (seq === undefined) return <p className="flex gap-1.5 pr-6 pl-1.5">{words}</p>;
  return (
    <button
      type="button"
      title="Show in the replay"
      className="group flex w-full gap-1.5 rounded-md px-1.5 text-left select-text hover:bg-sunken"
      onClick={() => onSeek({ seq, call })}
    >
      {words}
      <Play className="mt-1.5 size-3 shrink-0 text-muted/60 group-hover:text-accent print:hidden" />
    </button>
  );
}

/** A post-mortem's questions. Each line with a moment opens it in the replay. */
export function Answers({ answers, onSeek }: { answers: Answer[]; onSeek: (moment: Moment) => void }): ReactNode {
  return (
    <section aria-label="In short" className="@container">
      <dl className="divide-y leading-6">
        {answers.map(({ question, lines }) => (
          <div key={question} className="break-inside-avoid gap-3 py-2 first:pt-0 @xl:flex">
            <dt className="w-32 shrink-0 font-semibold">{question}</dt>
            <dd className="-mx-1.5 min-w-0 flex-1">
              {lines.map((line) => (
                <AnswerLine key={`${line.seq} ${line.call} ${line.text}`} line={line} onSeek={onSeek} />
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
