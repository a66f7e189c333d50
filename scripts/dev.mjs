// `npm run dev`: the web app with hot reload, signed in to a real server that holds sample plans.
// The server runs from source, in a temporary folder that is deleted on exit.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { install, ROOT } from './setup.mjs';

install();
const { createServer } = await import('vite');
const { tsImport } = await import('tsx/esm/api');
const { PlanholdClient } = await tsImport('../src/client/index.ts', import.meta.url);
const { makeSteps, toMarkdown } = await import('../bench/make-plan.mjs');

const home = mkdtempSync(join(tmpdir(), 'planhold-dev-'));
const [agentToken, adminToken] = [`agent-${randomUUID()}`, `admin-${randomUUID()}`];

/** Resolves with the server's address. */
async function startServer() {
  // The developer's own settings could point at real data.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('PLANHOLD_'));
  const settings = { PLANHOLD_HOME: home, PLANHOLD_AGENT_TOKEN: agentToken, PLANHOLD_ADMIN_TOKEN: adminToken };
  const args = ['--import', 'tsx', 'src/cli/main.ts', 'serve', '--port', '0', '--no-open', '--json'];
  const env = { ...Object.fromEntries(inherited), ...settings };
  const server = spawn(process.execPath, args, { cwd: ROOT, env, stdio: ['ignore', 'pipe', 'inherit'] });
  server.on('exit', (status) => process.exit(status ?? 1));
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill(signal));
  process.on('exit', () => {
    server.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  });
  const [line] = await once(createInterface(server.stdout), 'line');
  return JSON.parse(line).url;
}

async function addSamplePlans(agent) {
  await agent.submit(readFileSync(join(ROOT, 'examples/orders-migration.md'), 'utf8'), { project: 'shop' });
  for (const steps of [5, 100]) await agent.submit(toMarkdown(makeSteps(steps), 'standard'), { project: 'samples' });
}

/** A Vite plugin. It adds the <base> that the real server would add, and stores the session. */
function signedIn(session) {
  const storeSession = `localStorage.setItem('planhold:session', ${JSON.stringify(JSON.stringify(session))});`;
  return {
    name: 'signed-in',
    transformIndexHtml: () => [
      { tag: 'base', attrs: { href: '/' } },
      { tag: 'script', children: storeSession },
    ],
  };
}

const url = await startServer();
await addSamplePlans(new PlanholdClient({ url, token: agentToken }));
const vite = await createServer({
  root: ROOT,
  plugins: [signedIn(await new PlanholdClient({ url }).signIn(adminToken))],
  server: { proxy: { '/api/': { target: url, ws: true } } },
  // Other HTML files in the checkout are not part of the app.
  optimizeDeps: { entries: 'index.html' },
});
await vite.listen();
console.log(
  `\nOpen ${vite.resolvedUrls.local[0]}\nChanges under src/web show at once. Restart after changing the server.`,
);
console.log(`To act as an agent: PLANHOLD_URL=${url} PLANHOLD_TOKEN=${agentToken} npx tsx src/cli/main.ts list`);
