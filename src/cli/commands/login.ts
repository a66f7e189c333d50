import type { Command } from 'commander';
import { printResult } from '../io/output.ts';
import { localServer } from '../local-server/connect-client.ts';

export function define(command: Command): void {
  command
    .description('sign in to the local server, by a one-time link')
    .option('--no-open', 'only print the link')
    .action(async ({ open }: { open: boolean }) => {
      const named = process.env.PLANHOLD_URL;
      if (named)
        throw new Error(`PLANHOLD_URL is set. Sign in at ${named}/sign-in, or run this where that server runs.`);
      const server = await localServer();
      const { offerSignInTo } = await import('../local-server/sign-in.ts');
      if (!(await offerSignInTo(server, { open }))) {
        throw new Error('No browser or terminal was found to show the sign-in link in. Over SSH, add -t.');
      }
      const url = server.publicUrl ?? server.url;
      printResult({ url }, () => `Planhold is at ${url}`);
    });
}
