import type { Command } from 'commander';
import { RecordsClient } from '../../client/records.ts';
import { parseCount, planIdIn } from '../io/options.ts';
import { printProgress, printResult } from '../io/output.ts';
import { asPerson } from '../local-server/admin-client.ts';

interface ShareOptions {
  hours?: number;
  list?: boolean;
  revoke?: string;
}

async function share(client: RecordsClient, plan: string, { hours, list, revoke }: ShareOptions): Promise<void> {
  if (revoke) {
    await client.unshare(plan, revoke);
    printResult({ revoked: revoke }, () => 'The link no longer works.');
  } else if (list) {
    const shares = await client.shares(plan);
    const rows = shares.map(({ id, expiresAt, createdBy }) => `${id}  until ${expiresAt}  by ${createdBy}`);
    printResult({ shares }, () => rows.join('\n') || 'No links.');
  } else {
    const link = await client.share(plan, hours);
    printProgress(`It works until ${link.expiresAt}, or until --revoke ${link.id}`);
    printResult(link, () => link.url);
  }
}

export function define(command: Command): void {
  command
    .description('make a read-only link to one plan, with likely secrets masked')
    .argument('<plan>', "the plan's id or address")
    .option('--hours <count>', 'how long it works (default: a week)', parseCount)
    .option('--list', 'list the links that work')
    .option('--revoke <id>', 'end a link')
    .action((plan: string, options: ShareOptions) =>
      asPerson(true, (client) => share(new RecordsClient(client), planIdIn(plan), options)),
    );
}
