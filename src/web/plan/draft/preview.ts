import type { Preview } from '../../../plan/edit/revision.ts';
import { hasSameLinks } from '../../../plan/model/graph.ts';
import { carryRuns, runOf } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';

/** The edited plan, with the steps' progress as it is now. */
export function withPreview(saved: PlanState, preview: Preview | null): PlanState {
  if (!preview) return saved;
  const { graph } = preview;
  if (hasSameLinks(graph, saved.graph)) return { ...saved, ...preview };
  const runs = carryRuns(graph, (uid) => (saved.graph.positionOf.has(uid) ? runOf(saved, uid) : undefined));
  return { ...saved, ...preview, ...runs, requests: saved.requests.filter(({ step }) => graph.positionOf.has(step)) };
}
