import type { Command } from 'commander';
import { parseSeconds } from '../io/options.ts';
import { keyOfFile, readBytes, withOrigin, withPlanFile } from '../io/plan-file.ts';
import { machineName } from '../local-server/home.ts';
import { type SubmissionOptions, submitFile } from './shared/submission.ts';
import { awaitVerdict } from './shared/verdict.ts';

/** Piped text has no file name, so its key is a hash of the text. */
async function keyOf(file: string, bytes: Uint8Array): Promise<string> {
  if (file !== '-' && !file.startsWith('/dev/')) return keyOfFile(file, machineName());
  const { hash } = await import('node:crypto');
  return `stdin:${hash('sha256', bytes).slice(0, 16)}`;
}

export function define(command: Command): void {
  withOrigin(withPlanFile(command))
    .description('submit a plan for review, wait, and print the verdict')
    .option('--timeout <seconds>', 'give up waiting after this long, with exit status 5', parseSeconds)
    .action(async (file: string, options: SubmissionOptions & { timeout?: number }) => {
      const bytes = await readBytes(file);
      const key = options.key ?? (await keyOf(file, bytes));
      const { client, plan } = await submitFile(file, bytes, { ...options, key, depth: 'deep' });
      await awaitVerdict(client, plan, options.timeout, 'Run the same command again to go on waiting.');
    });
}
