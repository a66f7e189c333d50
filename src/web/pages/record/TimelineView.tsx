import { type ReactNode, useMemo } from 'react';
import { appendTo } from '../../../plan/model/graph.ts';
import type { Recording } from '../../../plan/record/recording.ts';
import { lengthText, type Span, timelineOf } from '../../../plan/record/timeline.ts';
import { Capped } from '../../ui/Capped.tsx';

const WAITING = 'bg-hazard bg-[repeating-linear-gradient(135deg,transparent_0_4px,rgb(255_255_255/0.5)_4px_7px)]';
const RESULTS = {
  completed: { fill: 'bg-done', word: '' },
  failed: { fill: 'bg-danger', word: 'Failed' },
  running: { fill: 'bg-running', word: 'Running' },
};
const COLUMNS =
  'grid items-center gap-x-4 px-4 grid-cols-[minmax(0,1fr)_auto] md:grid-cols-[19rem_minmax(0,1fr)_7.5rem]';
const ON_CHAIN = 'outline-2 outline-offset-1 outline-ink';

export function TimelineView({
  recording,
  onSeek,
}: {
  recording: Recording;
  onSeek: (seq: number) => void;
}): ReactNode {
  const { start, end, attempts, waits, chain, split } = useMemo(
    () => timelineOf(recording),
    [recording, recording.last],
  );
  const total = end - start || 1;
  const critical = new Set(chain);
  const lanes = new Map<string, Span[]>(waits.length > 0 ? [['Waiting for a person', waits]] : []);
  for (const attempt of attempts) appendTo(lanes, `Work by ${attempt.worker}`, attempt);
  const parts = [
    ['Steps running', split.working, 'bg-done'],
    ['Waiting for a person', split.waiting, WAITING],
    ['Neither', split.idle, 'bg-line-strong'],
  ] as const;

  function row(span: Span): ReactNode {
    const { fill, word } =
      span.kind === 'attempt' ? RESULTS[span.result] : { fill: WAITING, word: span.isOpen ? 'Open' : '' };
    const isCritical = critical.has(span);
    return (
      <button
        type="button"
        data-span={span.kind}
        className={`${COLUMNS} min-h-8 w-full text-left -outline-offset-2 hover:bg-sunken/60 max-md:py-1`}
        onClick={() => onSeek(span.toSeq)}
      >
        <span
          dir="auto"
          title={span.label}
          className={`truncate text-left ${isCritical ? 'font-medium' : 'text-muted'}`}
        >
          {span.label}
          {span.kind !== 'attempt' && span.endedBy && `, by ${span.endedBy}`}
          {isCritical && <span className="sr-only">, on the chain</span>}
        </span>
        <span className="relative h-8 border-x bg-[linear-gradient(to_left,var(--color-line)_1px,transparent_1px)] bg-size-[25%] max-md:order-last max-md:col-span-2 max-md:h-5">
          <span
            className={`absolute top-1/2 h-3 min-w-0.5 -translate-y-1/2 rounded-xs ${fill} ${isCritical ? ON_CHAIN : ''}`}
            style={{
              left: `${(100 * (span.start - start)) / total}%`,
              width: `${(100 * (span.end - span.start)) / total}%`,
            }}
          />
        </span>
        <span className="text-right text-xs text-muted tabular-nums">
          {word && `${word}, `}
          {lengthText(span.end - span.start)}
        </span>
      </button>
    );
  }

  return (
    <div className="mx-auto w-full max-w-6xl space-y-4 p-3 md:p-6">
      <section className="rounded-xl border bg-surface p-4">
        <h2 className="text-base font-semibold tracking-tight">{lengthText(end - start)} in all</h2>
        <div aria-hidden className="my-3 flex h-2.5 gap-0.5 overflow-hidden rounded-full">
          {parts.map(([name, ms, fill]) => ms > 0 && <span key={name} className={fill} style={{ flex: ms }} />)}
        </div>
        <ul className="flex flex-wrap gap-x-6 gap-y-1">
          {parts.map(([name, ms, fill]) => (
            <li key={name} className="flex items-center gap-2">
              <span className={`size-2.5 rounded-xs ${fill}`} />
              <span className="text-muted">{name}</span> {lengthText(ms)}
            </li>
          ))}
          <li className="flex items-center gap-2 text-muted md:ml-auto">
            <span className={`mx-0.5 h-2 w-4 rounded-xs ${ON_CHAIN}`} />
            The chain that set the total time
          </li>
        </ul>
      </section>
      {lanes.size === 0 && <p className="py-10 text-center text-muted">Nothing has run or waited yet.</p>}
      {[...lanes].map(([name, spans]) => (
        <section key={name} aria-label={name} className="overflow-hidden rounded-xl border bg-surface pb-2">
          <div className={`${COLUMNS} mb-1 h-10 border-b`}>
            <h2 className="truncate font-semibold">{name}</h2>
            <p aria-hidden className="flex justify-between text-xs text-muted tabular-nums max-md:hidden">
              {[0, 0.5, 1].map((share) => (
                <span key={share} className="flex-1 text-center first:text-left last:text-right">
                  {share ? lengthText(total * share) : '0'}
                </span>
              ))}
            </p>
          </div>
          <Capped items={spans} most={200}>
            {row}
          </Capped>
        </section>
      ))}
    </div>
  );
}
