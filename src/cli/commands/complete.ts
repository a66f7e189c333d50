import type { Command } from 'commander';
import { parseCount, planIdIn, withPlanAndStep } from '../io/options.ts';
import { printResult } from '../io/output.ts';
import { connectClient } from '../local-server/connect-client.ts';

export function define(command: Command): void {
  withPlanAndStep(command)
    .description('report that a running step is done')
    .option('--evidence <text>', "evidence that the step's done-when condition is met")
    .option('--attempt <number>', 'the attempt that is reported, as "start" printed it', parseCount)
    .action(async (plan: string, id: string, report: { evidence?: string; attempt?: number }) => {
      const step = await (await connectClient()).complete(planIdIn(plan), id, report);
      printResult(step, () => `Completed step ${step.id}: ${step.title}`);
    });
}
