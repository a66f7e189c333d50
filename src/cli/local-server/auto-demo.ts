// `demo --auto`: plays both the agent and the reviewer, on a temporary server and store.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { reviewStory } from '../../agents/demo/sample-reviewer.ts';
import { PlanholdClient, RecordsClient } from '../../client/index.ts';
import type { DemoName } from '../../plan/record/demo-project.ts';
import { buildApp } from '../../server/app.ts';
import { listen } from '../../server/http/listen.ts';
import { newSecret } from '../../store/credentials.ts';
import { openStore } from '../../store/store.ts';
import { printProgress, printResult } from '../io/output.ts';
import { openInBrowser } from './sign-in.ts';
import { startDemo } from './start-demo.ts';
import { nodeTransport } from './transport.ts';

const HOST = '127.0.0.1';

export async function runAutoDemo(name: DemoName, stepMs: number, open: boolean): Promise<void> {
  const data = mkdtempSync(join(tmpdir(), 'planhold-demo-'));
  process.on('exit', () => rmSync(data, { recursive: true, force: true, maxRetries: 3 }));
  const store = await openStore({ data });
  // Close the store first, because Windows cannot delete an open file.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => store.close().finally(() => process.exit()));
  const [agentToken, reviewerToken] = [newSecret('agent'), newSecret('reviewer')];
  const app = await buildApp({ store, host: HOST, tokens: { agent: [agentToken], reviewer: reviewerToken } });
  try {
    const { url } = await listen(app, HOST, [0]);
    const clientWith = (token: string): PlanholdClient => new PlanholdClient({ url, token, transport: nodeTransport });
    const [agent, reviewer] = [clientWith(agentToken), clientWith(reviewerToken)];
    const { plan, play } = await startDemo(agent, name);
    const { id, title } = plan;
    const link = Object.assign(new URL((await new RecordsClient(reviewer).share(id)).url), {
      search: 'view=present&play=1',
    }).href;
    printProgress(`"${title}" plays by itself at ${link}`);
    const isWatched = (open && (await openInBrowser(link))) || process.stdout.isTTY;
    const [end] = await Promise.all([play({ stepMs, onProgress: printProgress }), reviewStory(reviewer, id, stepMs)]);
    printResult({ id, ...end, url: link }, () => `The plan is ${end.status}.`);
    if (!isWatched) return;
    printProgress('Replay it in the browser for as long as you like. Ctrl+C ends the demo and deletes it.');
    await once(app.server, 'close');
  } finally {
    await app.close();
    await store.close();
  }
}
