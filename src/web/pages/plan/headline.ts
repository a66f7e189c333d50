// The one line that answers "what is asked of me?".
import { runOf } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { errorsOf, isUnansweredFailure } from '../../../plan/model/status.ts';
import { counted } from '../../../plan/text/wording.ts';
import { idOf } from '../../../plan/views/plan-view.ts';
import { asksOf } from '../../../plan/views/summary.ts';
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

/** `troubled` holds every step that may be failed or flagged, so that the plan need not be searched. */
export function headlineOf(state: PlanState, troubled: ReadonlySet<string>): Headline {
  if (state.isWithdrawn) return { text: 'Withdrawn before anyone answered', tone: 'neutral' };
  if (state.outcome === 'cancelled' && state.stoppedByAgent) {
    const { reason } = state.stoppedByAgent;
    return { text: `Cancelled by the agent${reason ? `: ${reason}` : ''}`, tone: 'neutral' };
  }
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
  if (!failed) return { text: 'Nothing is asked of you', tone: 'neutral' };
  if (runOf(state, failed).failure?.handedBack) {
    return {
      text: `Step ${idOf(state, failed)} was handed back: the agent is to re-plan`,
      tone: 'accent',
      step: failed,
    };
  }
  return { text: `Step ${idOf(state, failed)} failed: the agent is to retry or re-plan`, tone: 'danger', step: failed };
}
