import type { Command } from 'commander';
import { locationOf, type StoreOptions, withStoreOptions } from '../local-server/store-location.ts';

export function define(command: Command): void {
  withStoreOptions(command)
    .description('fill a new folder or an empty database from a backup')
    .argument('<file>', 'a file made by backup')
    .action(async (file: string, options: StoreOptions) => {
      const { copyInto, usingBackup } = await import('../local-server/backup-file.ts');
      await usingBackup(file, (backup) => copyInto(backup, locationOf(options)));
    });
}
