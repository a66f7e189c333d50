import type { Command } from 'commander';
import { type StoreOptions, usingStore, withStoreOptions } from '../local-server/store-location.ts';

export function define(command: Command): void {
  withStoreOptions(command)
    .description("copy the whole store into one file, also while it is in use (by default the last server's)")
    .argument('[file]', 'the file to make (default: planhold-DATE.db)')
    .action(async (file: string | undefined, options: StoreOptions) => {
      const { writeBackup } = await import('../local-server/backup-file.ts');
      const name = file ?? `planhold-${new Date().toISOString().slice(0, 19).replaceAll(':', '')}.db`;
      await usingStore(options, (store) => writeBackup(store, name));
    });
}
