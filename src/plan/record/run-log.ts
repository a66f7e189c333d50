// The run as a list to read: calls under their steps, between the prompts, decisions and undos.
import { WOULD_HOLD } from '../api/activity.ts';
import type { RecordedCall } from '../api/run-record.ts';
import type { PlanEvent } from '../events/events.ts';
import { EVENT_TRAITS } from '../events/traits.ts';
import type { Recording } from './recording.ts';
import { trackOf } from './track.ts';

/** `position` is on the track. */
export type LogRow = { position: number } & (
  | { kind: 'step'; step: string | null }
  | { kind: 'call'; call: RecordedCall }
  | { kind: 'reads'; calls: RecordedCall[] }
  | { kind: 'event'; event: PlanEvent }
  | { kind: 'gap'; text: string }
);

/** The calls themselves tell these. */
const TOLD_BY_CALLS = new Set<PlanEvent['type']>([
  'work_observed',
  'call_used',
  'call_covered',
  'call_ended',
  'hook_attached',
]);

function isTold({ type, data }: PlanEvent): boolean {
  if (type === 'turn_began') return data.prompt !== undefined;
  const { listed, isPartOfRun } = EVENT_TRAITS[type];
  return (
    listed !== 'never' &&
    isPartOfRun &&
    !TOLD_BY_CALLS.has(type) &&
    !(type === 'finding_raised' && data.finding.code === WOULD_HOLD)
  );
}

const isQuietRead = ({ changes, outcome }: RecordedCall): boolean =>
  !changes && (outcome === 'ok' || outcome === 'running');

/** The rows for the positions after `from`, up to `to`. Reads that follow one another are one row. */
export function logRows(recording: Recording, from: number, to: number): LogRow[] {
  const rows: LogRow[] = [];
  let step: string | null | undefined;
  for (const [index, stop] of trackOf(recording).stops.slice(from, to).entries()) {
    const position = from + index + 1;
    const call = recording.call(stop.call ?? 0);
    if (!call) {
      const event = recording.event(stop.seq);
      if (!isTold(event)) continue;
      rows.push({ position, kind: 'event', event });
      if (event.type === 'turn_began') step = undefined;
      continue;
    }
    const before = recording.run.entries[call.seq - 2];
    if (before && 'kind' in before && before.kind === 'gap') rows.push({ position, kind: 'gap', text: before.text });
    if (call.changes && call.step !== step) {
      step = call.step;
      rows.push({ position, kind: 'step', step });
    }
    const last = rows.at(-1);
    if (!isQuietRead(call)) rows.push({ position, kind: 'call', call });
    else if (last?.kind === 'reads') Object.assign(last, { position }).calls.push(call);
    else rows.push({ position, kind: 'reads', calls: [call] });
  }
  return rows;
}
