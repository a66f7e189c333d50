// Everything that failed in a run: steps, checks and calls.
import type { RecordedCall } from '../api/run-record.ts';
import { isEditingTool } from './coverage.ts';
import { narrate } from './narration.ts';
import type { Recording } from './recording.ts';
import { excerpt, inline } from './sections.ts';
import { type Moment, trackOf } from './track.ts';

export interface Failure extends Moment {
  kind: 'step' | 'check' | 'call';
  text: string;
  step: string | null;
  /** A later attempt, or the same call made again, succeeded. */
  isMended: boolean;
  output?: string;
}

function failedCall({ tool, summary, exitCode }: RecordedCall): string {
  const what = inline(summary, 120);
  return `${isEditingTool(tool) ? `An edit to ${what}` : what || tool} failed${exitCode ? `, with exit code ${exitCode}` : ''}`;
}

/** What must succeed for a call to count as mended. In `a && b`, a success is that of each command. */
function keysOf({ tool, summary }: RecordedCall): string[] {
  if (isEditingTool(tool)) return [`edit ${summary}`];
  const line = summary.replaceAll(' 2>&1', '');
  return (/[|;\n'"]/.test(line) ? [line] : line.split(' && ')).map((command) => `call ${tool} ${command}`);
}

/** Oldest first. A decline is a decision, and a read that fails, such as a search with no match, is no failure of the run. */
export function failuresOf(recording: Recording): Failure[] {
  const track = trackOf(recording);
  const failures: Failure[] = [];
  const lastSuccess = new Map<string, number>();
  const checkCalls = new Map<number, string>();
  for (const { type, data, seq } of recording.events) {
    if (type === 'step_completed') lastSuccess.set(`step ${data.step}`, seq);
    if (type === 'check_ran' && data.result === 'passed') lastSuccess.set(`check ${data.check}`, seq);
  }
  for (const event of recording.events) {
    const { type, data, seq } = event;
    const told = (): string => excerpt(narrate(event, recording.at(seq)), 400);
    const isMended = (key: string): boolean => (lastSuccess.get(key) ?? 0) > seq;
    if (type === 'step_failed' && !data.declined)
      failures.push({ seq, kind: 'step', text: told(), step: data.step, isMended: isMended(`step ${data.step}`) });
    if (type !== 'check_ran' || data.result !== 'failed') continue;
    if (data.call && recording.call(data.call)) checkCalls.set(data.call, data.check);
    else failures.push({ seq, kind: 'check', text: told(), step: null, isMended: isMended(`check ${data.check}`) });
  }

  for (const call of track.calls)
    if (call.outcome === 'ok' && !call.isResultUnknown) for (const key of keysOf(call)) lastSuccess.set(key, call.seq);
  for (const call of track.calls) {
    const check = checkCalls.get(call.seq);
    if (check === undefined && (call.outcome !== 'failed' || !call.changes)) continue;
    const moment = track.momentOf(call.seq);
    const hasPassedSince = check !== undefined && (lastSuccess.get(`check ${check}`) ?? 0) > moment.seq;
    failures.push({
      ...moment,
      kind: check === undefined ? 'call' : 'check',
      text: `${check === undefined ? '' : 'The check '}${failedCall(call)}.`,
      step: call.step,
      isMended: hasPassedSince || keysOf(call).every((key) => (lastSuccess.get(key) ?? 0) > call.seq),
      output: call.error,
    });
  }
  return failures.sort((a, b) => track.positionOf(a) - track.positionOf(b));
}
