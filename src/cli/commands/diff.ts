import type { Command } from 'commander';
import { ChangesClient } from '../../client/changes.ts';
import { planIdIn } from '../io/options.ts';
import { printProgress, printResult, wantsJson } from '../io/output.ts';
import { connectClient } from '../local-server/connect-client.ts';
import { uncoveredLines } from './shared/uncovered.ts';

export function define(command: Command): void {
  command
    .description('print what a run, or one of its steps, changed, as a patch')
    .argument('<plan>', "the plan's id or address")
    .argument('[step]', "the step's id")
    .action(async (id: string, step: string | undefined) => {
      const [client, plan] = [new ChangesClient(await connectClient()), planIdIn(id)];
      const [patch, changes] = await Promise.all([client.patch(plan, { step }), client.changes(plan, { step })]);
      for (const line of uncoveredLines(changes)) printProgress(line);
      if (changes.files.length === 0) printProgress('No changes are on record.');
      // A terminal gets control characters escaped, and `git apply` gets every byte.
      if (wantsJson() || process.stdout.isTTY) printResult({ ...changes, patch }, () => patch);
      else process.stdout.write(patch);
    });
}
