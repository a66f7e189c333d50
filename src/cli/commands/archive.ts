import type { Command } from 'commander';
import { counted } from '../../plan/text/wording.ts';
import { parseCount } from '../io/options.ts';
import { printResult } from '../io/output.ts';
import { asAdmin } from '../local-server/admin-client.ts';

export function define(command: Command): void {
  command
    .description('hide old plans from the inbox; their addresses keep working')
    .requiredOption('--older-than <days>', 'plans that finished more than this long ago', parseCount)
    .action(({ olderThan }: { olderThan: number }) =>
      asAdmin(true, async (team) => {
        const result = await team.archive(olderThan);
        printResult(result, () => `Archived ${counted(result.count, 'plan')}.`);
      }),
    );
}
