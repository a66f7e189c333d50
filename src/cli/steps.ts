// The commands that a script runs for every step, which the build makes into the one file steps.cjs.
import { runProgram } from './program.ts';

const COMMANDS = {
  next: () => import('./commands/next.ts'),
  start: () => import('./commands/start.ts'),
  complete: () => import('./commands/complete.ts'),
  fail: () => import('./commands/fail.ts'),
};

runProgram(COMMANDS, process.argv.slice(2));
