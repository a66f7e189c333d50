import { Argument, type Command } from 'commander';
import { HOOKED_AGENTS } from '../../agents/run-hook.ts';
import { answerHook } from './shared/answer-hook.ts';

export function define(command: Command): void {
  command
    .description('answer an agent\'s hook: its payload on stdin, the reply on stdout. "connect" sets this up')
    .addArgument(new Argument('<agent>').choices(HOOKED_AGENTS))
    .option('--handover', 'Claude Code: leave an approved plan to the PermissionRequest hook, which can set the mode')
    .option('--notify', 'Claude Code: only send the terminal a notification if the call will wait')
    .option('--quiet', 'Claude Code: record a result, and keep any news for the next call')
    .option('--wake', "Claude Code: after a turn, wait for a reviewer's news and exit with 2 to pass it on")
    .option('--send-code', 'send masked prompts and outputs to a server on another machine too')
    .action((agent) => answerHook(agent, process.argv));
}
