// What is said and asked on approving, with or without edits.

import type { ReactNode } from 'react';
import { languageNote } from '../../../plan/checks/language.ts';
import { unsettledComments } from '../../../plan/model/comments.ts';
import { runOf } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import type { StepContent } from '../../../plan/model/step-fields.ts';
import { useDrafts } from '../../session/useDraft.ts';
import { Callout } from '../../ui/Callout.tsx';
import { lazyComponent } from '../../ui/lazy-component.tsx';
import { typedComments } from '../comments/typed-comments.ts';
import { EditModeField } from './EditMode.tsx';
import { HoldToPlanField } from './HoldToPlan.tsx';

// It brings a shell parser.
const UnguardedSteps = lazyComponent(async () => (await import('./UnguardedSteps.tsx')).UnguardedSteps);

export function irreversibleAhead(state: PlanState): StepContent[] {
  return state.content.steps.filter(({ uid, irreversible }) => {
    const run = irreversible && runOf(state, uid);
    return (
      run &&
      (run.status === 'pending' || (run.status === 'failed' && !state.graph.replacedBy.has(uid))) &&
      !run.progress
    );
  });
}

/** Whether a dialog would have nothing to say or to send along, so that one click can approve. */
export function isPlainApproval(state: PlanState): boolean {
  const drafts = useDrafts.getState();
  const hasUnsent =
    typedComments(drafts, state.id).length + unsettledComments(state).length > 0 ||
    Boolean(drafts[`${state.id}:approve:`]?.trim());
  const isHeld = state.paused || state.block !== null || state.review?.changesRequested === true;
  return !hasUnsent && !isHeld && irreversibleAhead(state).length === 0 && !languageNote(state.content.steps);
}

export function LanguageNote({ state }: { state: PlanState }): ReactNode {
  const note = languageNote(state.content.steps);
  return (
    note && (
      <Callout tone="neutral" still>
        {note}
      </Callout>
    )
  );
}

/** For a plan that a hook enforces. */
export function HookTerms({ state }: { state: PlanState }): ReactNode {
  const steps = state.enforcedBy ? irreversibleAhead(state) : [];
  return (
    <>
      {steps.length > 0 && <UnguardedSteps steps={steps} content={state.content} />}
      <EditModeField state={state} />
      <HoldToPlanField state={state} />
    </>
  );
}
