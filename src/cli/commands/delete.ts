import type { Command } from 'commander';
import { counted } from '../../plan/text/wording.ts';
import { parseCount, planIdIn } from '../io/options.ts';
import { printResult } from '../io/output.ts';
import { asAdmin } from '../local-server/admin-client.ts';
import { forgetCheckpoints } from '../local-server/checkpoint-folder.ts';

export function define(command: Command): void {
  command
    .description('permanently delete a finished plan, or all old ones')
    .argument('[plan]', "the plan's id or address")
    .option('--older-than <days>', 'every plan that finished more than this long ago', parseCount)
    .action((plan: string | undefined, { olderThan }: { olderThan?: number }) => {
      if ((plan === undefined) === (olderThan === undefined))
        command.error('error: name a plan or --older-than, not both');
      return asAdmin(true, async (team) => {
        const result = await (olderThan === undefined ? team.deletePlan(planIdIn(plan ?? '')) : team.purge(olderThan));
        if (plan !== undefined) await forgetCheckpoints([planIdIn(plan)]);
        printResult(result, () => `Deleted ${counted(result.count, 'plan')}.`);
      });
    });
}
