// `planhold/planner`
export type { PlannedTask, Proposal, ProposalRequest, TaskRequest, Triage } from '../../plan/api/planning.ts';
export { PlanningError } from '../../plan/api/planning.ts';
export { commandWorld, type WorldCommands } from '../mission/command-world.ts';
export { type MissionOptions, runMission } from '../mission/run-mission.ts';
export type { MissionResult } from '../mission/runner.ts';
export { type Observation, Refusal, type SceneObject, type Subtask, type World } from '../mission/world.ts';
export { type DecomposeInputs, type Decomposition, decomposePlan, planTask, type TaskOptions } from './plan-task.ts';
export { proposeRevision } from './propose-revision.ts';
export type { ModelOptions } from './repair.ts';
export { findModelSettings, type ModelSettings } from './settings.ts';
export { triage } from './triage.ts';
