// Rule 26: the guards that apply to a conversation.
import { fateOf, type GuardPattern, guardsOf, isFulfilled } from '../plan/guards/guards.ts';
import { findContent } from '../plan/model/graph.ts';
import type { GuardOrigin } from '../plan/model/held-calls.ts';
import type { PlanState } from '../plan/model/state.ts';

export interface ProjectGuard {
  pattern: GuardPattern;
  origin: GuardOrigin;
  /** It holds only in the conversations that had its plan. */
  isFulfilled: boolean;
}

export function projectGuardsOf(state: PlanState): ProjectGuard[] {
  return guardsOf(state).map((guard) => {
    const { id, title } = findContent(state.graph, guard.step.uid) ?? guard.step;
    const origin = {
      plan: state.id,
      planTitle: state.content.fields.title,
      step: id,
      stepTitle: title,
      key: guard.key,
      command: guard.text,
      fate: fateOf(state, guard),
    };
    return { pattern: guard.pattern, origin, isFulfilled: isFulfilled(state, guard) };
  });
}

const SEPARATOR = /[\\/]/g;

/** The folder itself and each one above it, any of which may be a project's. */
export function foldersAround(folder: string): string[] {
  return [folder, ...[...folder.matchAll(SEPARATOR)].map(({ index }) => folder.slice(0, index || 1))];
}
