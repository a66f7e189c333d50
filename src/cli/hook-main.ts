// `planhold hook AGENT` as a program of its own, which the build makes into the one file that hook.cts loads.
// An agent starts it on every tool call, and loading modules one by one would double its time.
import { HOOKED_AGENTS } from '../agents/run-hook.ts';
import { answerHook } from './commands/shared/answer-hook.ts';

const args = process.argv.slice(2);
const agent = HOOKED_AGENTS.find((name) => args.includes(name));
if (agent) answerHook(agent, args);
else {
  console.error(`planhold: a hook is for one of ${HOOKED_AGENTS.join(', ')}.`);
  process.exitCode = 2;
}
