import type { Command } from 'commander';
import { parseCount, planIdIn, secondsOf, waitOption } from '../io/options.ts';
import { inventoryFor, type PlanFileOptions, readBytes, withPlanFile } from '../io/plan-file.ts';
import { connectClient } from '../local-server/connect-client.ts';
import { printStored } from './shared/submission.ts';
import { awaitVerdict } from './shared/verdict.ts';

interface Options extends PlanFileOptions {
  base?: number;
  partial?: boolean;
  wait?: number | true;
}

export function define(command: Command): void {
  withPlanFile(command.argument('<plan>', "the plan's id or address"))
    .description('revise a plan with a whole file or a re-plan')
    .option('--base <revision>', 'the revision that the file was made from', parseCount)
    .option('--partial', 'keep the steps and fields that the file omits')
    .addOption(waitOption('for the verdict'))
    .action(async (id: string, file: string, options: Options) => {
      const { base, partial, strict, wait } = options;
      const bytes = await readBytes(file);
      const inventory = await inventoryFor(file, bytes, options);
      const client = await connectClient();
      const plan = await client.revise(planIdIn(id), bytes, { base, partial, strict, inventory });
      if (wait === undefined) printStored(plan);
      else await awaitVerdict(client, plan, secondsOf(wait));
    });
}
