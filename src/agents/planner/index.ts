// `planhold/planner`
export type { PlannedTask, Proposal, ProposalRequest, TaskRequest, Triage } from '../../plan/planning.ts';
export { PlanningError } from '../../plan/planning.ts';
export { type DecomposeInputs, type Decomposition, decomposePlan, planTask, type TaskOptions } from './plan-task.ts';
export { proposeRevision } from './propose-revision.ts';
export type { ModelOptions } from './repair.ts';
export { findModelSettings, type ModelSettings } from './settings.ts';
export { triage } from './triage.ts';
