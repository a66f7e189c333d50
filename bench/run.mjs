// npm run bench -- run [CALLS]: what recording a run costs the agent, and the reviewer who opens it.
import { spawnSync } from 'node:child_process';
import { chromium } from 'playwright';
import { findChromium } from '../e2e/harness/chromium.ts';
import { signIn } from '../e2e/harness/gestures.ts';
import { silentAgent, TAGS_PLAN } from '../src/agents/testing/silent-agent.ts';
import { makePeerProject, PEER_HOOK } from './support/peer-guard.mjs';
import { MAIN, report, startPlanhold, TOKENS, timeInTurns } from './support/server.mjs';

const MANY = Number(process.argv[2] ?? 20_000);
const FILES = ['src/store.js', 'src/routes.js', 'README.md'];
const server = await startPlanhold();
const peer = makePeerProject();
const browser = await chromium.launch({ executablePath: findChromium() });

async function approveNewest() {
  const [plan] = (await server.reviewer.list({ section: 'waiting' })).plans;
  await server.reviewer.review(plan.id, { revision: 1, decision: 'approve' });
  return plan;
}

async function planWith(calls, session) {
  const send = (event) => server.agent.gate({ agent: 'Bench', session, event });
  await send({ type: 'plan', text: TAGS_PLAN }).catch(() => {});
  const plan = await approveNewest();
  await send({ type: 'plan', text: TAGS_PLAN });
  for (let at = 0; at < calls; at += 1) {
    const [id, path] = [`call-${at}`, FILES[at % FILES.length]];
    await send({
      type: 'call',
      id,
      tool: 'Edit',
      action: `Edit ${at}`,
      summary: path,
      paths: [path],
      changes: true,
      hazards: [],
    });
    await send({ type: 'result', call: { id, outcome: 'ok' } });
  }
  return plan.url;
}

/** Claude Code waits for one hook around a read. The one that records its result runs in the background. */
async function timeRead() {
  const claude = silentAgent(server.agent, peer.folder, `${server.home}/conversations`);
  await claude.propose(TAGS_PLAN);
  await approveNewest();
  await claude.propose(TAGS_PLAN);
  const env = { PLANHOLD_HOME: server.home, HOME: peer.home, PATH: process.env.PATH };
  const run = (args, call) => (round) => {
    const input = JSON.stringify({
      session_id: 'one',
      hook_event_name: 'PreToolUse',
      cwd: peer.folder,
      tool_use_id: `read-${round}`,
      ...call,
    });
    const { status, stdout } = spawnSync(process.execPath, args, { env, input, cwd: peer.folder, encoding: 'utf8' });
    if (status !== 0 || stdout) throw new Error(`${args.join(' ')} did not go ahead: ${stdout}`);
  };
  const read = { tool_name: 'Read', tool_input: { file_path: `${peer.folder}/README.md` } };
  const tasks = [run([MAIN.replace(/main\.js$/, 'hook.cjs'), 'claude', '--handover'], read), run(PEER_HOOK, read)];
  await timeInTurns(tasks, 10);
  report('around a Read, in ms', ...(await timeInTurns(tasks, 40)), 'under 1×');
}

async function timeOpening() {
  const urls = [await planWith(MANY, 'long'), await planWith(20, 'short')];
  const page = await browser.newPage();
  await page.goto(server.url);
  await signIn(page, TOKENS.reviewer);
  for (const [tab, shown] of [
    ['plan', '.graph-card[data-seen]'],
    ['activity', '[data-outcome]'],
  ]) {
    const tasks = urls.map((url) => async () => {
      await page.goto(`${url}?tab=${tab}`);
      await page.waitForFunction((selector) => document.querySelector(selector), shown);
    });
    report(
      `opening the ${tab} tab with ${MANY} calls against 20, in ms`,
      ...(await timeInTurns(tasks, 11)),
      'at most 1.3×',
    );
  }
}

try {
  await timeRead();
  await timeOpening();
} finally {
  await browser.close();
  peer.remove();
  await server.stop();
}
