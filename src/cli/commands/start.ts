import type { Command } from 'commander';
import { waitToStart } from '../../client/waiting.ts';
import { planIdIn, secondsOf, waitOption, withPlanAndStep } from '../io/options.ts';
import { printProgress, printResult } from '../io/output.ts';
import { connectClient } from '../local-server/connect-client.ts';

interface Options {
  action?: string;
  worker?: string;
  wait?: number | true;
}

export function define(command: Command): void {
  withPlanAndStep(command)
    .description('start a step; only exit status 0 allows it')
    .option('--action <command>', 'the exact command or call, which a reviewer confirms')
    .option('--worker <name>', 'who carries it out')
    .addOption(waitOption('until it may start'))
    .action(async (plan: string, id: string, { action, worker, wait }: Options) => {
      const options = { action, worker, seconds: secondsOf(wait), onHold: printProgress };
      const step = await waitToStart(await connectClient(), planIdIn(plan), id, options);
      printResult(step, () => `Started step ${step.id}, attempt ${step.attempt}: ${step.title}\n\n${step.brief}`);
    });
}
