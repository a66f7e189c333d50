import type { Command } from 'commander';
import { runningServer } from '../local-server/find-server.ts';
import { locationOf, usingStore } from '../local-server/store-location.ts';

export function define(command: Command): void {
  command
    .description('copy a SQLite store into an empty PostgreSQL database; the folder is not changed')
    .option('--data <dir>', "the store's folder (default: ~/.planhold/data)")
    .requiredOption('--database <url>', 'the database to fill')
    .action(async (options: { data?: string; database: string }) => {
      const target = locationOf(options);
      const running = await runningServer();
      if (running?.data === target.data && running.database === undefined) {
        throw new Error(
          `A server (process ${running.pid}) is using ${target.data}. Stop it first, or its later writes will not be copied.`,
        );
      }
      const { copyInto } = await import('../local-server/backup-file.ts');
      await usingStore({ data: target.data }, (source) => copyInto(source, target));
    });
}
