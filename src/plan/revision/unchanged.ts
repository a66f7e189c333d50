import type { ParsedPlan } from '../model/parsed-plan.ts';
import type { PlanState } from '../model/state.ts';
import { withStepId } from '../views/plan-view.ts';
import { findingsOf } from './findings.ts';

/** An empty partial file. It carries the reader's earlier findings, so that a revision built from it keeps them. */
export function unchanged(state: PlanState): ParsedPlan {
  const { content, graph, inventory, source } = state;
  const derived = new Set(findingsOf({ content, graph, inventory, format: source.format }).map(({ code }) => code));
  const findings = state.findings.filter(({ code }) => !derived.has(code)).map((found) => withStepId(state, found));
  return { format: source.format, native: true, partial: true, steps: [], findings };
}
