// Finds the other open plans of a project that mean to change the same files.
import { MOST_FACTS, type Overlap } from '../../plan/model/project-facts.ts';
import type { PlanSummary } from '../../plan/model/schema.ts';
import type { PlanServices } from './services.ts';

const LATEST_PLANS = 20;
/** A plan that nobody closed stays open for ever. After this long it is no longer being worked on. */
const STALE_MS = 3 * 24 * 3600 * 1000;

export interface OverlapQuery {
  project: string | null | undefined;
  /** The plan itself, or one that it takes over from. */
  isOwn: (plan: Pick<PlanSummary, 'id' | 'key'>) => boolean;
}

export async function findOverlaps(
  { store, log }: Pick<PlanServices, 'store' | 'log'>,
  paths: readonly string[],
  { project, isOwn }: OverlapQuery,
): Promise<Overlap[]> {
  if (!project || paths.length === 0) return [];
  const wanted = new Set(paths);
  const overlaps: Overlap[] = [];
  for (const plan of (await store.list({ project, limit: LATEST_PLANS })).plans) {
    const isOpen = plan.section !== 'finished' && plan.status !== 'draft' && !plan.imported;
    if (!isOpen || isOwn(plan) || Date.now() - Date.parse(plan.updatedAt) > STALE_MS) continue;
    const files = (await log.find(plan.id))?.content.fields.files ?? [];
    const shared = files.flatMap(({ path }) => (wanted.has(path) ? path : [])).slice(0, MOST_FACTS);
    if (shared.length > 0) overlaps.push({ plan: plan.id, title: plan.title, paths: shared });
  }
  return overlaps;
}
