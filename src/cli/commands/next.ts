import type { Command } from 'commander';
import { waitForNext } from '../../client/waiting.ts';
import { exitForNext } from '../io/exit.ts';
import { planIdIn, secondsOf, waitOption } from '../io/options.ts';
import { printResult } from '../io/output.ts';
import { connectClient } from '../local-server/connect-client.ts';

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
