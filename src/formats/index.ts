export { decodePlanFile } from './decode.ts';
export { readingsOf, readPlan } from './read-plan.ts';
export { WRITE_FORMATS, type WriteFormat, writePlan } from './writers/write-plan.ts';
