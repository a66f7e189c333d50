// `planhold/planner`: the planner, and the mission runner that is built on it.
export * from '../planner/index.ts';
export { commandWorld, type WorldCommands } from './command-world.ts';
export { type MissionOptions, runMission } from './run-mission.ts';
export type { MissionResult } from './runner.ts';
export { type Observation, Refusal, type SceneObject, type Subtask, type World } from './world.ts';
