import type { Command } from 'commander';
import { counted } from '../../plan/text/wording.ts';
import type { Break } from '../../store/verify.ts';
import { EXIT } from '../io/exit.ts';
import { printResult } from '../io/output.ts';
import { type StoreOptions, usingStore, withStoreOptions } from '../local-server/store-location.ts';

interface Verdict {
  plans: number;
  events: number;
  breaks: Break[];
}

async function verifyExport(file: string): Promise<Verdict> {
  const { checkEventsFile, readEventsFile } = await import('../../store/events-file.ts');
  const { readBytes } = await import('../io/plan-file.ts');
  const { seq, broken } = checkEventsFile(readEventsFile(await readBytes(file, Infinity)));
  return { plans: 1, events: seq, breaks: broken ? [broken] : [] };
}

export function define(command: Command): void {
  withStoreOptions(command)
    .description("check the hash chains of a store (by default the last server's), a backup or an events export")
    .argument('[file]', 'a backup, or a file from "export --format events"')
    .action(async (file: string | undefined, options: StoreOptions) => {
      const { describeBreak, isBackup, usingBackup } = await import('../local-server/backup-file.ts');
      const { verifyStore } = await import('../../store/verify.ts');
      const verifyFile = (path: string): Promise<Verdict> =>
        isBackup(path) ? usingBackup(path, verifyStore) : verifyExport(path);
      const result = await (file === undefined ? usingStore(options, verifyStore) : verifyFile(file));
      const whole = `Every chain holds: ${counted(result.plans, 'plan')}, ${counted(result.events, 'event')}.`;
      printResult(result, () => result.breaks.map(describeBreak).join('\n') || whole);
      if (result.breaks.length > 0) process.exitCode = EXIT.badInput;
    });
}
