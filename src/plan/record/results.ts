// What came of each step and check, from what was reported and what was seen.
import type { RecordedCall } from '../api/run-record.ts';
import { appendTo } from '../model/graph.ts';
import { leafSteps } from '../model/runs.ts';
import type { Check } from '../model/schema.ts';
import type { StepState } from '../model/state.ts';
import { checksOf } from '../views/checks.ts';
import { untouchedFiles } from '../views/drift.ts';
import { changedBy, foldersIn, hasRun, isWatched } from './coverage.ts';
import { stepIn } from './narration.ts';
import type { Recording } from './recording.ts';
import { type Moment, trackOf } from './track.ts';

/** Only the first two say that a step is done, and they say on whose word. */
export const STEP_RESULTS = {
  reported: 'Reported done',
  accepted: 'Accepted as done',
  worked: 'Worked on',
  shared: 'Unclear: its files changed, but under other steps',
  running: 'Started, with no result',
  undone: 'Worked on, then undone',
  failed: 'Failed',
  replaced: 'Failed, and replaced',
  declined: 'Declined',
  skipped: 'Skipped',
  dropped: 'Dropped',
  leftOut: 'Left out',
  unseen: 'No work seen',
  unreported: 'Not reported',
};

export interface StepResult extends Partial<Moment> {
  uid: string;
  result: keyof typeof STEP_RESULTS;
  /** Changing calls. */
  calls: number;
  files: readonly string[];
  /** Those that it names, and that no call was seen to change. */
  untouched: string[];
}

const DONE_IN_PART_OR_WHOLE = new Set<StepResult['result']>(['reported', 'accepted', 'worked', 'running']);

export function isWorkedOn({ result }: StepResult): boolean {
  return DONE_IN_PART_OR_WHOLE.has(result);
}

/** The events that settle a step, by its uid. */
function settlingEvents({ events }: Recording): Map<string, { seq: number; type: string }> {
  const settled = new Map<string, { seq: number; type: string }>();
  for (const event of events) {
    const { type, data } = event;
    if (type === 'run_accepted') for (const uid of [...data.completed, ...data.cancelled]) settled.set(uid, event);
    else if (type === 'plan_revised') for (const { uid, dropped } of data.steps) dropped && settled.set(uid, event);
    else if (/^step_(?:started|completed|failed|skipped)$/.test(type)) settled.set(stepIn(event) ?? '', event);
  }
  return settled;
}

export function stepResults(recording: Recording): StepResult[] {
  const { last } = recording;
  const track = trackOf(recording);
  const watched = isWatched(recording);
  const settled = settlingEvents(recording);
  const folders = foldersIn(recording);
  const untouched = new Set(watched ? untouchedFiles(last) : []);
  const callsOf = new Map<string | null, RecordedCall[]>();
  for (const call of track.calls) if (call.changes && hasRun(call)) appendTo(callsOf, call.step, call);
  const hasUndos = recording.events.some(({ type }) => type === 'changes_undone');

  function resultOf({ content: { uid, dropped, files }, run }: StepState): StepResult['result'] {
    const isAccepted = settled.get(uid)?.type === 'run_accepted';
    if (run.status === 'completed') return isAccepted ? 'accepted' : 'reported';
    if (run.status === 'cancelled') return dropped ? 'dropped' : isAccepted ? 'leftOut' : 'skipped';
    if (run.status === 'failed')
      return run.failure?.declined ? 'declined' : last.graph.replacedBy.has(uid) ? 'replaced' : 'failed';
    if (run.status === 'in_progress') return 'running';
    const work = last.observed.work[uid];
    if (work?.files.length === 0 && hasUndos && callsOf.get(uid)?.some((call) => changedBy(call).length > 0))
      return 'undone';
    if (work) return 'worked';
    if (!watched) return 'unreported';
    // One edit may serve several steps, and a call belongs to only one.
    return files.length > 0 && files.every((file) => !untouched.has(file)) ? 'shared' : 'unseen';
  }

  return leafSteps(last).map((step) => {
    const { uid, files } = step.content;
    const calls = callsOf.get(uid) ?? [];
    const seq = settled.get(uid)?.seq;
    const isReported = seq !== undefined && settled.get(uid)?.type !== 'run_accepted';
    const lastCall = calls.at(-1);
    return {
      ...(lastCall && !isReported ? track.momentOf(lastCall.seq) : { seq }),
      uid,
      result: resultOf(step),
      calls: calls.length,
      files: last.observed.work[uid]?.files.filter((path) => !folders.has(path)) ?? [],
      untouched: files.filter((file) => untouched.has(file)),
    };
  });
}

export interface CheckOutcome extends Check, Partial<Moment> {
  /** The state in words, and who said so. */
  word: string;
}

const CHECK_WORDS = {
  passed: 'Passed',
  failed: 'Failed',
  stale: 'Ran, but files changed afterwards',
  unclear: 'Ran, with its exit status hidden',
};

export function checkOutcomes(recording: Recording): CheckOutcome[] {
  const { last, events } = recording;
  const notRun = isWatched(recording) ? 'Not seen to run' : 'Not known';
  return checksOf(last).map((check) => {
    if (check.state === 'not_run')
      return { ...check, word: check.command === null ? 'For a person, with no result' : notRun };
    const { call, by, result } = last.observed.checks.get(check.text) ?? {};
    const ran = events.findLast(({ type, data }) => type === 'check_ran' && data.check === check.text);
    const moment = call && recording.call(call) ? trackOf(recording).momentOf(call) : { seq: ran?.seq };
    const word =
      check.state === 'stale' && result === 'passed'
        ? 'Passed, but files changed afterwards'
        : CHECK_WORDS[check.state];
    return { ...check, ...moment, word: `${word}${by ? `, says ${by}` : ''}` };
  });
}
