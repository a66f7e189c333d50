import type { PlanContent } from '../content.ts';
import type { Inventory } from '../draft.ts';
import type { PlanGraph } from '../graph.ts';
import type { Finding } from '../schema.ts';

export interface CheckInput {
  content: PlanContent;
  graph: PlanGraph;
  /** The format of the file that was submitted. */
  format: string;
  inventory: Inventory | null;
}

/** Advice about a revision. Steps are named by uid. Cycles and bad references are found where it is built. */
export function runChecks({ content }: CheckInput): Finding[] {
  if (content.fields.goal) return [];
  const remedy = 'Add a line "**Goal**: …".';
  return [{ code: 'no_goal', severity: 'info', message: 'The plan states no goal.', remedy }];
}
