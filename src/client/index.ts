export type { RecordedEvent } from '../plan/events/events.ts';
export type {
  Actor,
  Comment,
  Depth,
  Finding,
  Next,
  Plan,
  PlanStatus,
  PlanSummary,
  Step,
} from '../plan/model/schema.ts';
export type { Member, Policies, Policy } from '../plan/model/team.ts';
export type { ListOptions, NextOptions, PlanFile, PlanPage, StartedStep, StartOptions, SubmitOptions } from './api.ts';
export { PlanholdClient } from './api.ts';
export { ChangesClient } from './changes.ts';
export type { CallOptions, ConnectionOptions } from './connection.ts';
export { PlanholdError, UnreachableError } from './errors.ts';
export { HeldPlan, NotApprovedError, type StepOptions, UnrecordedError } from './held-plan.ts';
export { RecordsClient } from './records.ts';
export { TeamClient } from './team.ts';
