// The commands that a script runs for every plan and step, which the build makes into the one file steps.cjs.
import { runProgram } from './program.ts';

const COMMANDS = {
  submit: () => import('./commands/submit.ts'),
  next: () => import('./commands/next.ts'),
  start: () => import('./commands/start.ts'),
  complete: () => import('./commands/complete.ts'),
  fail: () => import('./commands/fail.ts'),
  list: () => import('./commands/list.ts'),
  show: () => import('./commands/show.ts'),
};

runProgram(COMMANDS, process.argv.slice(2));
