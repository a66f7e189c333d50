import type { Command } from 'commander';
import { playStory, submitStory } from '../../agents/demo/sample-agent.ts';
import { SEARCH_UPGRADE } from '../../agents/demo/story.ts';
import { connectClient } from '../connect-client.ts';
import { exitForNext } from '../exit.ts';
import { readServerRecord } from '../home.ts';
import { parseSeconds } from '../options.ts';
import { printProgress, printResult } from '../output.ts';

export function define(command: Command): void {
  command
    .description('watch a sample agent work through a plan that you review')
    .option('--pace <seconds>', 'how long a step takes', parseSeconds, 1.5)
    .option('--no-open', 'open no browser')
    .action(async ({ pace, open }: { pace: number; open: boolean }) => {
      const client = await connectClient();
      const plan = await submitStory(client, SEARCH_UPGRADE);
      printProgress(`A sample agent submitted "${plan.title}" and waits for your review: ${plan.url}`);
      const server = process.env.PLANHOLD_URL ? undefined : readServerRecord();
      if (server) {
        const { offerSignInTo, HOW_TO_SIGN_IN } = await import('../sign-in.ts');
        if (!(await offerSignInTo(server, { open, next: `/plans/${plan.id}` }))) printProgress(HOW_TO_SIGN_IN);
      }
      const end = await playStory(client, SEARCH_UPGRADE, plan.id, { stepMs: pace * 1000, onProgress: printProgress });
      printResult({ id: plan.id, ...end }, () => `The plan is ${end.status}: ${end.url}`);
      process.exitCode = exitForNext(end);
    });
}
