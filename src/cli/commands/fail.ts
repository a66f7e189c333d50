import type { Command } from 'commander';
import { parseCount, planIdIn, withPlanAndStep } from '../io/options.ts';
import { printResult } from '../io/output.ts';
import { connectClient } from '../local-server/connect-client.ts';

export function define(command: Command): void {
  withPlanAndStep(command)
    .description('mark a step failed')
    .requiredOption('--reason <text>', 'what went wrong')
    .option('--attempt <number>', 'the attempt that is reported, as "start" printed it', parseCount)
    .action(async (plan: string, id: string, report: { reason: string; attempt?: number }) => {
      const step = await (await connectClient()).fail(planIdIn(plan), id, report);
      printResult(step, () => `Marked step ${step.id} failed: ${step.failure}`);
    });
}
