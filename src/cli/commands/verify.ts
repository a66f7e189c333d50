import type { Command } from 'commander';
import { counted } from '../../plan/wording.ts';
import { EXIT } from '../exit.ts';
import { printResult } from '../output.ts';
import { type StoreOptions, usingStore, withStoreOptions } from '../store-location.ts';

export function define(command: Command): void {
  withStoreOptions(command)
    .description("check the hash chains of a store (by default the last server's) or a backup")
    .argument('[file]', 'a backup')
    .action(async (file: string | undefined, options: StoreOptions) => {
      const { describeBreak, usingBackup } = await import('../backup-file.ts');
      const { verifyStore } = await import('../../store/verify.ts');
      const result = await (file === undefined ? usingStore(options, verifyStore) : usingBackup(file, verifyStore));
      const whole = `Every chain holds: ${counted(result.plans, 'plan')}, ${counted(result.events, 'event')}.`;
      printResult(result, () => result.breaks.map(describeBreak).join('\n') || whole);
      if (result.breaks.length > 0) process.exitCode = EXIT.badInput;
    });
}
