import type { Inventory, ParsedPlan } from '../model/parsed-plan.ts';
import type { Depth, Plan } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import { planView } from '../views/plan-view.ts';
import { decideCreation } from './decide.ts';

interface PreviewOptions {
  inventory?: Inventory;
  depth?: Depth;
}

/** The plan that submitting this file would make, with no time or random id in it. */
export function previewState(draft: ParsedPlan, { inventory, depth }: PreviewOptions = {}): PlanState {
  const actor = { id: '', name: '', role: 'agent' } as const;
  return decideCreation({ id: '', draft, hash: '', inventory, depth }, { at: '', actor }).state;
}

export function previewPlan(draft: ParsedPlan, { text, ...options }: PreviewOptions & { text: string }): Plan {
  return planView(previewState(draft, options), { url: '', sourceText: text });
}
