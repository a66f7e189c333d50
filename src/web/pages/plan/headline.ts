// The one line that answers "what is asked of me?".

import type { LiveRun } from '../../../plan/api/activity.ts';
import { runOf } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { errorsOf, isUnansweredFailure } from '../../../plan/model/status.ts';
import { clipped, counted, listed, stepsNamed } from '../../../plan/text/wording.ts';
import { checksOf } from '../../../plan/views/checks.ts';
import { doneWithoutChanges, strayFiles } from '../../../plan/views/drift.ts';
import { idOf } from '../../../plan/views/plan-view.ts';
import { asksToBeChecked, isCompletedUnchecked } from '../../../plan/views/run-view.ts';
import { asksOf } from '../../../plan/views/summary.ts';
import { durationText } from '../../ui/time.tsx';
import type { Tone } from '../../ui/tone.ts';

export interface Headline {
  text: string;
  tone: Tone;
  /** The uid of the step that the plan waits on. */
  step?: string;
}

const OUTCOMES: Record<NonNullable<PlanState['outcome']>, Headline> = {
  completed: { text: 'The plan ran to its end', tone: 'done' },
  rejected: { text: 'Rejected: the agent was told to stop', tone: 'neutral' },
  cancelled: { text: 'Cancelled: no further step starts', tone: 'neutral' },
};

const SILENCE_MS = 5 * 60_000;

function acceptedHeadline(state: PlanState): Headline {
  const checks = checksOf(state).filter((check) => check.command !== null && check.state !== 'passed').length;
  const { failed } = state.progress;
  const faults = [
    failed > 0 ? counted(failed, 'failed step') : [],
    checks > 0 ? `${counted(checks, 'check')} not passed` : [],
  ].flat();
  if (faults.length === 0) return { text: 'The run was checked and accepted', tone: 'done' };
  return { text: `The run was accepted, with ${listed(faults)}`, tone: 'caution' };
}

/** Where what was seen disagrees with the agent's word that it has finished. */
function finishedWithFaults(state: PlanState): Headline | undefined {
  const failed = checksOf(state).find((check) => check.state === 'failed');
  const offPlan = strayFiles(state).length;
  const unchanged = doneWithoutChanges(state).map((uid) => idOf(state, uid));
  const faults = [
    failed ? `${failed.command ?? 'a check'} last failed` : [],
    unchanged.length > 0 ? `no change was seen for ${stepsNamed(unchanged)}` : [],
    offPlan > 0 ? `${counted(offPlan, 'file')} ${offPlan === 1 ? 'is' : 'are'} off plan` : [],
  ].flat();
  if (faults.length === 0) return undefined;
  // The line has room for two. The summary under it has them all.
  return {
    text: `${state.agent} has finished, but ${listed(faults.slice(0, 2))}`,
    tone: failed ? 'danger' : 'caution',
  };
}

function whenFinished(state: PlanState): Headline {
  return (
    finishedWithFaults(state) ?? {
      text: `${state.agent} has finished: accept its work, or send it back`,
      tone: 'accent',
    }
  );
}

function whileWorking(state: PlanState, run: LiveRun | undefined, now: number): Headline | undefined {
  if (state.observed.turn !== 'working' || !run?.lastAt) return undefined;
  const { repeatedFailure, running, lastAt } = run;
  if (repeatedFailure)
    return {
      text: `${clipped(repeatedFailure.summary, 60)} has failed ${repeatedFailure.times} times`,
      tone: 'caution',
    };
  const quietFor = now - Date.parse(lastAt);
  if (quietFor < SILENCE_MS) return undefined;
  const what = running ? `${clipped(running.summary, 60)} has been running` : `${state.agent} has been silent`;
  return { text: `${what} for ${durationText(quietFor)}`, tone: 'caution' };
}

/** `troubled` holds every step that may be failed or flagged, so that the plan need not be searched. */
export function headlineOf(state: PlanState, troubled: ReadonlySet<string>, run?: LiveRun, now = 0): Headline {
  if (state.isWithdrawn) return { text: 'Withdrawn before anyone answered', tone: 'neutral' };
  if (state.outcome === 'cancelled' && state.stoppedByAgent) {
    const { reason } = state.stoppedByAgent;
    return { text: `Cancelled by the agent${reason ? `: ${reason}` : ''}`, tone: 'neutral' };
  }
  if (state.outcome === 'completed' && state.observed.isAccepted) return acceptedHeadline(state);
  if (isCompletedUnchecked(state)) return finishedWithFaults(state) ?? OUTCOMES.completed;
  if (state.outcome) return OUTCOMES[state.outcome];
  if (state.isDraft) return { text: 'Release this draft when it is ready for an agent', tone: 'accent' };
  const firstTroubled = (test: (uid: string) => boolean): string | undefined => {
    for (const uid of troubled) if (state.graph.positionOf.has(uid) && test(uid)) return uid;
    return undefined;
  };

  const [ask] = asksOf(state);
  const errors = errorsOf(state).length;
  const asked = state.graph.uidOf.get(ask?.step ?? '');
  switch (ask?.kind) {
    case 'blocked':
      return { text: `Decide how to go on. ${ask.text}`, tone: 'danger', step: asked };
    case 'review':
      if (errors > 0) return { text: `${ask.text}: it has ${counted(errors, 'error')}`, tone: 'danger' };
      return { text: ask.text, tone: 'caution' };
    case 'confirmation':
      return { text: ask.text, tone: 'caution', step: asked };
    case 'question':
    case 'paused':
      return { text: ask.text, tone: 'accent' };
    case 'flagged':
      return { text: ask.text, tone: 'caution', step: firstTroubled((uid) => runOf(state, uid).flagged) };
  }

  if (state.paused) return { text: 'Paused until you resume it', tone: 'accent' };
  if (state.review) return { text: 'Nothing is asked of you until the agent revises the plan', tone: 'neutral' };
  const failed = state.progress.failed > 0 ? firstTroubled((uid) => isUnansweredFailure(state, uid)) : undefined;
  if (asksToBeChecked(state)) return whenFinished(state);
  if (!failed) return whileWorking(state, run, now) ?? { text: 'Nothing is asked of you', tone: 'neutral' };
  if (runOf(state, failed).failure?.handedBack) {
    return {
      text: `Step ${idOf(state, failed)} was handed back: the agent is to re-plan`,
      tone: 'accent',
      step: failed,
    };
  }
  return { text: `Step ${idOf(state, failed)} failed: the agent is to retry or re-plan`, tone: 'danger', step: failed };
}
