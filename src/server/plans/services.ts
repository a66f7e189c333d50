import type { Store } from '../../store/store.ts';
import type { JobRunner } from '../worker/job-runner.ts';
import type { CachedPlanLog } from './plan-log.ts';
import type { Plans } from './plans.ts';
import type { PolicyStore } from './policy-store.ts';

/** What it takes to load plans and run commands on them. */
export interface PlanServices {
  store: Store;
  log: CachedPlanLog;
  plans: Plans;
  policies: PolicyStore;
  jobs: JobRunner;
}
