// The timeline's lanes for an observed run: calls by step, and what came between them.
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { RecordedCall } from '../../../plan/api/run-record.ts';
import type { PlanEvent } from '../../../plan/events/events.ts';
import { appendTo } from '../../../plan/model/graph.ts';
import { leafSteps } from '../../../plan/model/runs.ts';
import { narrate } from '../../../plan/record/narration.ts';
import type { Recording } from '../../../plan/record/recording.ts';
import { lengthText } from '../../../plan/record/timeline.ts';
import { type Moment, trackOf } from '../../../plan/record/track.ts';
import { counted } from '../../../plan/text/wording.ts';
import { totalOf } from '../../../run/net-changes.ts';
import { Counts } from '../../plan/changes/notes.tsx';
import { Capped } from '../../ui/Capped.tsx';
import { plainTitle } from '../../ui/Title.tsx';
import { Bar, Lane, LaneRow, type Scale } from './TimelineParts.tsx';

/** From the least notable, which is drawn first. */
const CALL_LOOKS = {
  Read: 'bg-line-strong',
  'Command or edit': 'bg-running',
  'Checkpoint with changes': 'h-4.5! bg-accent',
  'Off plan': 'h-4.5! min-w-1! bg-caution',
  Failed: 'h-5.5! min-w-1! bg-danger',
};
type CallKind = keyof typeof CALL_LOOKS;
const KINDS = Object.keys(CALL_LOOKS) as CallKind[];

/** Calls of a kind that would cover each other are drawn once. */
const PLACES = 400;
const BETWEEN_CALLS: Partial<Record<PlanEvent['type'], string>> = {
  turn_began: 'bg-accent',
  turn_ended: 'bg-muted',
  check_ran: 'bg-done',
  changes_undone: 'bg-caution',
};

interface LaneProps {
  recording: Recording;
  scale: Scale;
  onSeek: (moment: Partial<Moment>) => void;
}

function intervalOf({ at, durationMs }: RecordedCall): { start: number; end: number } {
  return { start: Date.parse(at), end: Date.parse(at) + (durationMs ?? 0) };
}

interface StepCallsProps extends Omit<LaneProps, 'recording'> {
  name: string;
  calls: RecordedCall[];
  kindOf: (call: RecordedCall) => CallKind;
}

function StepCalls({ name, calls, kindOf, scale, onSeek }: StepCallsProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const placeOf = (time: number): number => Math.round((PLACES * (time - scale.start)) / scale.total);
  const bars = new Map<string, RecordedCall>();
  for (const call of calls) {
    const { start, end } = intervalOf(call);
    bars.set(`${kindOf(call)} ${placeOf(start)} ${placeOf(end)}`, call);
  }
  const bar = (call: RecordedCall): ReactNode => (
    <Bar key={call.seq} scale={scale} {...intervalOf(call)} look={CALL_LOOKS[kindOf(call)]} />
  );
  const failed = calls.filter((call) => kindOf(call) === 'Failed').length;
  return (
    <>
      <LaneRow
        data-span="calls"
        aria-expanded={calls.length > 0 ? isOpen : undefined}
        disabled={calls.length === 0}
        title={name}
        label={
          <span className={calls.length > 0 ? 'font-medium' : 'text-muted'}>
            <ChevronRight
              className={`mr-1 -ml-1 inline size-3.5 text-muted ${isOpen ? 'rotate-90' : ''} ${calls.length > 0 ? '' : 'invisible'}`}
            />
            {name}
          </span>
        }
        note={
          calls.length === 0
            ? 'No call seen'
            : `${counted(calls.length, 'call')}${failed > 0 ? `, ${failed} failed` : ''}`
        }
        onClick={() => setOpen(!isOpen)}
      >
        {[...bars.values()].sort((a, b) => KINDS.indexOf(kindOf(a)) - KINDS.indexOf(kindOf(b))).map(bar)}
      </LaneRow>
      {isOpen && (
        <Capped items={calls} most={100} className="bg-canvas [&>.list-none]:px-4">
          {(call) => (
            <LaneRow
              title={call.summary}
              label={
                <span className="pl-3.5 text-xs">
                  {call.tool} <bdi className="font-mono text-muted">{call.summary}</bdi>
                </span>
              }
              note={
                <>
                  {(kindOf(call) === 'Failed' || kindOf(call) === 'Off plan') && `${kindOf(call)}, `}
                  {call.files ? (
                    <Counts {...totalOf(call.files)} />
                  ) : call.durationMs === null ? (
                    call.outcome
                  ) : (
                    lengthText(call.durationMs)
                  )}
                </>
              }
              onClick={() => onSeek({ call: call.seq })}
            >
              {bar(call)}
            </LaneRow>
          )}
        </Capped>
      )}
    </>
  );
}

export function CallLane({ recording, offPlan, ...rest }: LaneProps & { offPlan: readonly Moment[] }): ReactNode {
  const byStep = new Map<string | null, RecordedCall[]>(
    leafSteps(recording.last).map(({ content }) => [content.uid, []]),
  );
  for (const call of trackOf(recording).calls) appendTo(byStep, call.step, call);
  const strayCalls = new Set(offPlan.map(({ call }) => call));
  const kindOf = ({ seq, outcome, changes, files }: RecordedCall): CallKind => {
    if (outcome === 'failed' && changes) return 'Failed';
    if (strayCalls.has(seq)) return 'Off plan';
    return files ? 'Checkpoint with changes' : changes ? 'Command or edit' : 'Read';
  };
  const used = new Set(recording.run.calls.map(kindOf));
  const legend = KINDS.filter((kind) => used.has(kind)).map((kind) => (
    <span key={kind} className="flex items-center gap-1.5">
      <span className={`h-3 w-1 rounded-xs ${CALL_LOOKS[kind]}`} />
      {kind}
    </span>
  ));
  return (
    <Lane name="Calls, by step" scale={rest.scale} legend={legend}>
      <Capped items={[...byStep]} most={200} className="">
        {([uid, calls]) => {
          const step = recording.steps.get(uid ?? '');
          const name = step ? `${step.id} · ${plainTitle(step.title)}` : 'No step';
          return <StepCalls {...{ name, calls, kindOf }} {...rest} />;
        }}
      </Capped>
    </Lane>
  );
}

export function TurnLane({ recording, scale, onSeek }: LaneProps): ReactNode {
  const events = recording.events.filter(
    ({ type, data }) => type in BETWEEN_CALLS && (type !== 'turn_began' || data.prompt),
  );
  if (events.length === 0) return null;
  return (
    <Lane name="Prompts, checks and undos" scale={scale}>
      <Capped items={events} most={50} className="[&>.list-none]:px-4">
        {(event) => {
          const { seq, type, data, at } = event;
          const [time, text] = [Date.parse(at), plainTitle(narrate(event, recording.at(seq)))];
          const result = type === 'check_ran' ? data.result : 'passed';
          const look = result === 'passed' ? BETWEEN_CALLS[type] : result === 'failed' ? 'bg-danger' : 'bg-caution';
          return (
            <LaneRow
              data-span={type}
              title={text}
              label={text}
              note={`at ${lengthText(time - scale.start)}`}
              onClick={() => onSeek({ seq })}
            >
              <Bar scale={scale} start={time} end={time} look={`size-2.5! -translate-x-1/2 rounded-full! ${look}`} />
            </LaneRow>
          );
        }}
      </Capped>
    </Lane>
  );
}
