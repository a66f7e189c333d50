// Which step a call belongs to.
import type { Basis } from '../plan/api/activity.ts';
import { workSteps } from '../plan/model/runs.ts';
import type { PlanState } from '../plan/model/state.ts';

/** What a call gives away about its step, apart from its paths. */
export interface Clues {
  /** The uid of the irreversible step whose confirmation let it through. */
  confirmedStep?: string;
  /** The titles of the to-dos in progress. */
  todos?: string[];
  /** Names in the text that it edits. */
  symbols?: string[];
  /** The shell line. */
  command?: string;
  /** What the agent said just before. */
  said?: string;
}

export interface CallToAttribute extends Clues {
  paths: readonly string[];
  changes: boolean;
  worker: string | null;
}

export interface Attribution {
  step: string | null;
  basis: Basis | null;
}

/** `previous` is the uid of the step that the last changing call belonged to. */
export function attribute(state: PlanState, call: CallToAttribute, previous: string | null): Attribution {
  if (call.confirmedStep) return { step: call.confirmedStep, basis: 'reported' };
  const steps = workSteps(state);
  const running = steps.filter(({ run }) => run.status === 'in_progress');
  const reported = running.find(({ run }) => run.worker !== null && run.worker === call.worker) ?? running.at(-1);
  if (reported) return { step: reported.content.uid, basis: reported.run.startReported ? 'todo' : 'reported' };
  const naming = steps.filter(({ content }) => content.files.some((file) => call.paths.includes(file)));
  const from = state.graph.positionOf.get(previous ?? '') ?? 0;
  const step = naming.find(({ content }) => (state.graph.positionOf.get(content.uid) ?? 0) >= from) ?? naming.at(-1);
  return step ? { step: step.content.uid, basis: 'inferred' } : { step: null, basis: null };
}
