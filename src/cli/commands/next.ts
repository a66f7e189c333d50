import type { Command } from 'commander';
import { waitForNext } from '../../client/waiting.ts';
import { connectClient } from '../connect-client.ts';
import { exitForNext } from '../exit.ts';
import { planIdIn, secondsOf, waitOption } from '../options.ts';
import { printResult } from '../output.ts';

export function define(command: Command): void {
  command
    .description('say what to do now: run, replan, revise, wait, done or stop')
    .argument('<plan>', "the plan's id or address")
    .addOption(waitOption('until there is something to do'))
    .action(async (plan: string, { wait }: { wait?: number | true }) => {
      const next = await waitForNext(await connectClient(), planIdIn(plan), { seconds: secondsOf(wait) });
      printResult(next, () => `${next.action}\n\n${next.message}`);
      process.exitCode = exitForNext(next);
    });
}
