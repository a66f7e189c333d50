import type { Command } from 'commander';
import { RecordsClient } from '../../client/records.ts';
import { printResult } from '../io/output.ts';
import { readBytes } from '../io/plan-file.ts';
import { asPerson } from '../local-server/admin-client.ts';

export function define(command: Command): void {
  command
    .description("store another server's run as a read-only record")
    .argument('<file>', 'from "planhold export --format events", or - for standard input')
    .action(async (file: string) => {
      const bytes = await readBytes(file, Infinity);
      const plan = await asPerson(true, (client) => new RecordsClient(client).import(bytes));
      printResult(plan, () => `Imported "${plan.title}" as a read-only record: ${plan.url}`);
    });
}
