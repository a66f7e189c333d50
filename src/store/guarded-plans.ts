// The plans that have ever had an irreversible step, by project folder. A row is written with the events that cause it.
import type { PlanState } from '../plan/model/state.ts';
import { type Database, Repository } from './tables.ts';

export interface GuardSearch {
  /** The folders that may be a project's. */
  roots: string[];
  /** Finds the plans whose folder is not known, because no hook has reported it. */
  project: string | undefined;
  ids: string[];
  limitedTo: string | undefined;
}

const rootIfGuarded = (state: PlanState | undefined): string | undefined =>
  state?.guardHistory.length && !state.imported ? (state.workspace?.root ?? '') : undefined;

export async function indexGuardedPlan(db: Database, before: PlanState | undefined, after: PlanState): Promise<void> {
  const root = rootIfGuarded(after);
  if (root === undefined || root === rootIfGuarded(before)) return;
  await db
    .insertInto('guarded_plans')
    .values({ plan_id: after.id, project: after.project ?? '', root })
    .onConflict((conflict) => conflict.column('plan_id').doUpdateSet({ root }))
    .execute();
}

export class GuardedPlans extends Repository {
  /** Each plan with its last event, newest first. */
  find({ roots, project, ids, limitedTo }: GuardSearch): Promise<{ id: string; seq: number }[]> {
    return this.db
      .selectFrom('guarded_plans')
      .innerJoin('plans', 'plans.id', 'guarded_plans.plan_id')
      .select(['plans.id', 'plans.seq'])
      .where((where) =>
        where.or([
          ...(roots.length > 0 ? [where('root', 'in', roots)] : []),
          ...(ids.length > 0 ? [where('plan_id', 'in', ids)] : []),
          // A caller that gives no folder gets all of the project's.
          ...(project ? [where.and({ 'guarded_plans.project': project, ...(roots.length > 0 && { root: '' }) })] : []),
        ]),
      )
      .$if(limitedTo !== undefined, (query) => query.where('guarded_plans.project', '=', limitedTo ?? ''))
      .orderBy('plans.listed_at', 'desc')
      .execute();
  }
}
