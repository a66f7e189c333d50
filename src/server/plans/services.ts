import type { Store } from '../../store/store.ts';
import type { PlanLog } from './plan-log.ts';
import type { Plans } from './plans.ts';
import type { PolicyBook } from './policy-book.ts';

/** What it takes to load plans and run commands on them. */
export interface PlanServices {
  store: Store;
  log: PlanLog;
  plans: Plans;
  policies: PolicyBook;
}
