export { decodePlanFile } from './decode.ts';
export { type ReadOptions, readPlan } from './read-plan.ts';
