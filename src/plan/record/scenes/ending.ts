// The checks, the agent's last words and the outcome.
import { statusOf } from '../../model/status.ts';
import { counted, numeral } from '../../text/wording.ts';
import { isWatched } from '../coverage.ts';
import { failuresOf } from '../failures.ts';
import { unlistedFilesOf } from '../off-plan.ts';
import type { Recording } from '../recording.ts';
import { checkOutcomes, isWorkedOn, STEP_RESULTS, type StepResult, stepResults } from '../results.ts';
import { inline } from '../sections.ts';
import { lengthText, timelineOf } from '../timeline.ts';
import { trackOf } from '../track.ts';
import { type Figure, fewLines, MOST, passage, type Scene, stepTitle } from './scene.ts';

type Unplaced = Omit<Scene, 'position'>;

const OPEN_STATES: Record<string, string> = {
  draft: 'The plan is still a draft',
  in_review: 'The plan waits for a review',
  changes_requested: 'The plan waits for the changes that were asked for',
  paused: 'The plan is paused',
  blocked: 'The plan waits for a person to take over',
};

/** Nothing more is expected of the agent for now. */
export function hasStopped({ last }: Recording): boolean {
  return (
    !!last.outcome ||
    !!last.imported ||
    (last.observed.turn !== null && last.observed.turn !== 'working' && !last.review && !last.observed.isSentBack)
  );
}

function checksScene(recording: Recording): Unplaced[] {
  const checks = checkOutcomes(recording);
  const passed = checks.filter(({ state }) => state === 'passed').length;
  if (checks.length === 0 || (!isWatched(recording) && passed === 0)) return [];
  const manual = checks.filter(({ command }) => command === null);
  const ticked = manual.filter(({ state }) => state === 'passed').length;
  const byHand =
    manual.length > 0
      ? [`For a person to do: ${counted(manual.length, 'check')}, ${ticked || 'none'} ticked as passed`]
      : [];
  const isFailed = checks.some(({ state }) => state === 'failed');
  return [
    {
      key: 'checks',
      kind: 'checks',
      tone: isFailed ? 'danger' : passed === checks.length ? 'done' : 'caution',
      label: 'The checks',
      headline: `${passed} of ${counted(checks.length, 'check')} ${passed === checks.length ? '' : passed === 1 || checks.length === 1 ? 'is known to have ' : 'are known to have '}passed`,
      lines: fewLines(
        checks
          .toSorted((one, other) => Number(one.state === 'passed') - Number(other.state === 'passed'))
          .flatMap(({ word, command }) => (command === null ? [] : `${word}: ${inline(command, 110)}`))
          .concat(byHand),
      ),
    },
  ];
}

function closingScene({ last }: Recording): Unplaced[] {
  const { closingMessage } = last.observed;
  if (!closingMessage) return [];
  const words = passage(closingMessage, MOST.words);
  return [
    {
      key: 'closing',
      kind: 'closing',
      tone: 'neutral',
      label: 'In its own words',
      headline: 'What the agent said at the end',
      words,
    },
  ];
}

function verdictOf(recording: Recording, missing: number): Pick<Scene, 'headline' | 'tone' | 'words'> {
  const { last, events } = recording;
  const ending = events.findLast(({ type }) => ['run_accepted', 'plan_cancelled', 'review_decided'].includes(type));
  const comment = ending && 'comment' in ending.data && ending.data.comment;
  const words = comment ? passage(comment, MOST.line) : undefined;
  const without = missing > 0 ? `, without ${counted(missing, 'step')}` : '';
  const tone = missing > 0 ? 'caution' : 'done';
  if (last.outcome === 'rejected') return { headline: 'The plan was rejected', tone: 'danger', words };
  if (last.outcome === 'cancelled') return { headline: 'The plan was cancelled', tone: 'neutral', words };
  if (last.imported?.isTranscript) return { headline: 'Where the transcript ends', tone: 'neutral' };
  if (last.observed.isAccepted) return { headline: `${ending?.actor.name} accepted the work${without}`, tone, words };
  if (last.outcome) return { headline: `The plan was carried out${without}`, tone };
  const headline =
    OPEN_STATES[statusOf(last)] ??
    (hasStopped(recording) ? 'The agent has stopped, and nobody has accepted the work yet' : 'The work is under way');
  return { headline, tone: hasStopped(recording) ? 'caution' : 'running' };
}

function figuresOf(recording: Recording, results: StepResult[]): Figure[] {
  const { last } = recording;
  const done = results.filter(({ result }) => result === 'reported' || result === 'accepted').length;
  const seen = results.filter((one) => isWorkedOn(one) && one.result !== 'running').length - done;
  const files = new Set(Object.values(last.observed.work).flatMap((work) => work.files)).size;
  const offPlan = unlistedFilesOf(recording).filter(
    ({ isIncidental, fate }) => !isIncidental && fate === 'kept',
  ).length;
  const confirmed = recording.events.filter(
    ({ type, data }) =>
      (type === 'confirmation_given' && !data.first) || (type === 'call_decided' && data.state === 'confirmed'),
  ).length;
  const failures = failuresOf(recording).filter(({ kind }) => kind !== 'call').length;
  const { start, end } = timelineOf(recording);
  const figures: (Figure | false)[] = [
    {
      value: `${numeral(done + seen)} of ${numeral(results.length)}`,
      label: `steps ${seen === 0 ? 'done' : done === 0 ? 'worked on' : 'done or worked on'}`,
    },
    files > 0 && { value: numeral(files), label: files === 1 ? 'file changed' : 'files changed' },
    offPlan > 0 && { value: numeral(offPlan), label: 'off plan', tone: 'caution' },
    failures > 0 && { value: numeral(failures), label: failures === 1 ? 'failure on the way' : 'failures on the way' },
    confirmed > 0 && { value: numeral(confirmed), label: confirmed === 1 ? 'action confirmed' : 'actions confirmed' },
    { value: lengthText(end - start), label: hasStopped(recording) ? 'in all' : 'so far' },
  ];
  return figures.filter((figure) => figure !== false);
}

function outcomeScene(recording: Recording): Unplaced {
  // A step that was replaced or dropped is no longer part of the plan.
  const results = stepResults(recording).filter(({ result }) => result !== 'replaced' && result !== 'dropped');
  const hasBegun = results.some(isWorkedOn);
  const missing = results.filter((one) => !isWorkedOn(one) && (one.result !== 'unreported' || recording.last.outcome));
  const told = hasStopped(recording) && hasBegun ? missing : [];
  const failedChecks = checkOutcomes(recording).filter(({ state }) => state === 'failed').length;
  const lines = [
    ...(failedChecks > 0 ? [`${counted(failedChecks, 'check')} failed when last run.`] : []),
    ...told.map(({ uid, result }) => {
      const { id = '?', title = '' } = recording.steps.get(uid) ?? {};
      return `${STEP_RESULTS[result]}: step ${id}, ${stepTitle(title)}`;
    }),
  ];
  const verdict = verdictOf(recording, missing.length);
  return {
    key: 'outcome',
    kind: 'outcome',
    label: hasStopped(recording) ? 'The outcome' : 'So far',
    ...verdict,
    ...(failedChecks > 0 && verdict.tone === 'done' && { tone: 'caution' }),
    headline: passage(verdict.headline, MOST.headline),
    figures: figuresOf(recording, results),
    lines: fewLines(lines),
  };
}

export function endingOf(recording: Recording): Scene[] {
  const position = trackOf(recording).stops.length + 1;
  const before = hasStopped(recording) ? [...closingScene(recording), ...checksScene(recording)] : [];
  return [...before, outcomeScene(recording)].map((scene) => ({ ...scene, position }));
}
