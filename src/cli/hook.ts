// `planhold hook AGENT` as a program of its own, which the build makes into the one file hook.cjs.
// An agent starts it on every tool call, and loading modules one by one would double its time.
import type { HookedAgent } from '../agents/hooks/run-hook.ts';
import { answerHook } from './answer-hook.ts';

answerHook(process.argv[2] as HookedAgent);
