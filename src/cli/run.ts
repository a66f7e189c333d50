// `planhold run`, which the build makes into run.cjs. Its checkpoints and masking would double the size of steps.cjs.
import { runProgram } from './program.ts';

runProgram({ run: () => import('./commands/run.ts') }, process.argv.slice(2));
