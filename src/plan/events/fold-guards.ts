// Keeps what a plan's guards are derived from. The history only grows, so no revision can take a guard away.
import { findContent } from '../model/graph.ts';
import type { GuardChange, PlanState } from '../model/state.ts';
import { type StepContent, sameWording } from '../model/step-fields.ts';

function withChanges(state: PlanState, changes: GuardChange[]): PlanState {
  if (changes.length === 0 || state.isLoneCall) return state;
  return { ...state, guardHistory: [...state.guardHistory, ...changes] };
}

/** `steps` are those that a revision added or changed. `before` is null for the first revision. */
export function withRevisedGuards(
  before: PlanState | null,
  state: PlanState,
  steps: readonly StepContent[],
): PlanState {
  const changes = steps.flatMap((step): GuardChange[] => {
    const old = before ? findContent(before.graph, step.uid) : undefined;
    if (step.irreversible) {
      return old?.irreversible && sameWording(old, step) ? [] : [{ kind: 'marked', step, content: state.content }];
    }
    // Only a reviewer's edit sets this mark.
    const isCleared = step.marks.reviewer === false && old?.marks.reviewer !== false;
    return isCleared ? [{ kind: 'cleared', step }] : [];
  });
  return withChanges(state, changes);
}

export function withStatedAction(state: PlanState, uid: string, action: string | null): PlanState {
  const step = findContent(state.graph, uid);
  return action && step?.irreversible ? withChanges(state, [{ kind: 'stated', step, action }]) : state;
}

export function withGuardEnded(state: PlanState, key: string): PlanState {
  return withChanges(state, [{ kind: 'ended', key }]);
}
