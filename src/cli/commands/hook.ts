import { Argument, type Command } from 'commander';
import { HOOKED_AGENTS } from '../../agents/run-hook.ts';
import { answerHook } from './shared/answer-hook.ts';

export function define(command: Command): void {
  command
    .description('answer an agent\'s hook: its payload on stdin, the reply on stdout. "connect" sets this up')
    .addArgument(new Argument('<agent>').choices(HOOKED_AGENTS))
    .action(answerHook);
}
