// The planner's public names.
export type { PlannedTask, Proposal, ProposalRequest, TaskRequest, Triage } from '../plan/api/planning.ts';
export { PlanningError } from '../plan/api/planning.ts';
export { type DecomposeInputs, type Decomposition, decomposePlan, planTask, type TaskOptions } from './plan-task.ts';
export { proposeRevision } from './propose-revision.ts';
export type { ModelOptions } from './repair.ts';
export { findModelSettings, type ModelSettings } from './settings.ts';
export { triage } from './triage.ts';
