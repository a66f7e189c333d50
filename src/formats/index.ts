export { decodePlanFile } from './decode.ts';
export { type ReadOptions, readPlan } from './read-plan.ts';
export { WRITE_FORMATS, type WriteFormat, writePlan } from './writers/write-plan.ts';
