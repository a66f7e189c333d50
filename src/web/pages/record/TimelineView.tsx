import { type ReactNode, useMemo } from 'react';
import { appendTo } from '../../../plan/model/graph.ts';
import type { Recording } from '../../../plan/record/recording.ts';
import { lengthText, type Span, spanText, timelineOf } from '../../../plan/record/timeline.ts';
import type { Moment } from '../../../plan/record/track.ts';
import { Capped } from '../../ui/Capped.tsx';
import { plainTitle } from '../../ui/Title.tsx';
import { Jumps, type Troubles } from './jumps.tsx';
import { CallLane, TurnLane } from './TimelineCalls.tsx';
import { Bar, Lane, LaneRow } from './TimelineParts.tsx';

const STRIPES = 'bg-[repeating-linear-gradient(135deg,transparent_0_4px,rgb(255_255_255/0.5)_4px_7px)]';
const WAITING = `bg-hazard ${STRIPES}`;
const RESULTS = {
  completed: { fill: 'bg-done', word: '' },
  failed: { fill: 'bg-danger', word: 'Failed' },
  stopped: { fill: 'bg-line-strong', word: 'Stopped' },
  running: { fill: 'bg-running', word: 'Running' },
};
const ON_CHAIN = 'outline-2 outline-offset-1 outline-ink';

function lookOf(span: Span): { fill: string; word: string } {
  if (span.kind === 'attempt') return RESULTS[span.result];
  const isNo = span.ending === 'declined' || span.ending === 'rejected';
  return { fill: isNo ? `bg-danger ${STRIPES}` : WAITING, word: span.isOpen ? 'Open' : '' };
}

interface TimelineViewProps {
  recording: Recording;
  /** The time up to which an open wait counts. */
  now: number;
  troubles: Troubles;
  onSeek: (moment: Partial<Moment>) => void;
}

export function TimelineView({ recording, now, troubles, onSeek }: TimelineViewProps): ReactNode {
  const { last, run } = recording;
  const { start, end, attempts, waits, chain, split, isOpen } = useMemo(
    () => timelineOf(recording, now),
    [recording, last, run, now],
  );
  const scale = { start, total: end - start || 1 };
  const critical = new Set(chain);
  const lanes = new Map<string, Span[]>(waits.length > 0 ? [['Waiting for a person', waits]] : []);
  for (const attempt of attempts) appendTo(lanes, `Work by ${attempt.worker}`, attempt);
  const parts = [
    ['Working', split.working, 'bg-done'],
    ['Waiting for a person', split.waiting, WAITING],
    ['Neither', split.idle, 'bg-line-strong'],
  ] as const;

  function row(span: Span): ReactNode {
    const { fill, word } = lookOf(span);
    const [isCritical, text] = [critical.has(span), plainTitle(spanText(span))];
    return (
      <LaneRow
        data-span={span.kind}
        title={text}
        label={
          <span className={isCritical ? 'font-medium' : chain.length > 0 ? 'text-muted' : ''}>
            {text}
            {isCritical && <span className="sr-only">, on the chain</span>}
          </span>
        }
        note={`${word && `${word}, `}${lengthText(span.end - span.start)}`}
        onClick={() => onSeek({ seq: span.toSeq })}
      >
        <Bar scale={scale} start={span.start} end={span.end} look={`${fill} ${isCritical ? ON_CHAIN : ''}`} />
      </LaneRow>
    );
  }

  return (
    <div className="mx-auto w-full max-w-6xl space-y-4 p-3 md:p-6">
      <section className="rounded-xl border bg-surface p-4">
        <div className="flex items-center gap-2">
          <h2 className="mr-auto text-base font-semibold tracking-tight">
            {lengthText(end - start)} {isOpen ? 'so far' : 'in all'}
          </h2>
          <Jumps troubles={troubles} onSeek={onSeek} />
        </div>
        <div aria-hidden className="my-3 flex h-2.5 gap-0.5 overflow-hidden rounded-full">
          {parts.map(([name, ms, fill]) => ms > 0 && <span key={name} className={fill} style={{ flex: ms }} />)}
        </div>
        <ul className="flex flex-wrap gap-x-6 gap-y-1">
          {parts
            .filter(([, ms]) => ms > 0)
            .map(([name, ms, fill]) => (
              <li key={name} className="flex items-center gap-2">
                <span className={`size-2.5 rounded-xs ${fill}`} />
                <span className="text-muted">{name}</span> {lengthText(ms)}
              </li>
            ))}
          {chain.length > 0 && (
            <li className="flex items-center gap-2 text-muted md:ml-auto">
              <span className={`mx-0.5 h-2 w-4 rounded-xs ${ON_CHAIN}`} />
              The chain that set the total time
            </li>
          )}
        </ul>
      </section>
      {lanes.size + run.calls.length === 0 && (
        <p className="py-10 text-center text-muted">No step or wait is on record yet.</p>
      )}
      {[...lanes].map(([name, spans]) => (
        <Lane key={name} name={name} scale={scale}>
          <Capped items={spans} most={200} className="[&>.list-none]:px-4">
            {row}
          </Capped>
        </Lane>
      ))}
      {run.calls.length > 0 && <CallLane {...{ recording, scale, onSeek }} offPlan={troubles.offPlan} />}
      <TurnLane {...{ recording, scale, onSeek }} />
    </div>
  );
}
