// npm run bench -- checkpoints [ROUNDS]: all that an agent waits for around a changing call, beside cc-safety-net's hook.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ChangesClient } from '../dist/client/index.js';
import { Checkpoints } from '../dist/workspace/checkpoints.js';
import { makePeerProject, PEER_HOOK } from './support/peer-guard.mjs';
import { MAIN, report, startPlanhold, timeInTurns } from './support/server.mjs';

const HOOK = [MAIN.replace(/main\.js$/, 'hook.cjs'), 'claude', '--handover'];
const GOALS = [
  [1000, 'at most 2×'],
  [30_000, 'at most 4.5×'],
];
const ROUNDS = Number(process.argv[2] ?? 20);
const FILES_IN_FOLDER = 20;

async function measure(server, peer, files, goal) {
  const { folder: cwd, home } = peer;
  const env = { PLANHOLD_HOME: server.home, HOME: home, PATH: process.env.PATH };
  const fileAt = (at) => join(cwd, 'src', `m${Math.floor(at / FILES_IN_FOLDER)}`, `f${at}.js`);
  for (let at = 0; at < files; at += 1) {
    mkdirSync(join(fileAt(at), '..'), { recursive: true });
    writeFileSync(fileAt(at), `export const value = ${at};\n`.repeat(60));
  }
  const send = (args, hook_event_name, details) => {
    const input = JSON.stringify({ session_id: `bench ${files}`, cwd, hook_event_name, ...details });
    const { status, stdout } = spawnSync(process.execPath, args, { env, input, cwd, encoding: 'utf8' });
    if (status !== 0 || stdout) throw new Error(`${args.join(' ')} did not go ahead: ${stdout}`);
  };
  const { id, url } = await server.agent.submit('# Build\n\n1. Build it\n2. Check it\n', { depth: 'light' });
  const began = performance.now();
  await new Checkpoints(cwd, { folder: join(server.home, 'checkpoints') }).prepare(id);
  const first = performance.now() - began;
  send(HOOK, 'PostToolUse', { tool_name: 'mcp__planhold__submit_plan', tool_input: {}, tool_response: url });

  let calls = 0;
  const call = () => ({ tool_name: 'Bash', tool_input: { command: 'npm run build' }, tool_use_id: `call ${calls}` });
  const around = () => {
    send(HOOK, 'PreToolUse', call());
    appendFileSync(fileAt(calls), '// changed\n');
    send(HOOK, 'PostToolUse', { ...call(), tool_response: {} });
    calls += 1;
  };
  // The first calls after a build fill the hook's cache of compiled code.
  for (let warming = 0; warming < 5; warming += 1) around();
  const [ours, theirs] = await timeInTurns([around, () => send(PEER_HOOK, 'PreToolUse', call())], ROUNDS);
  const recorded = (await new ChangesClient(server.reviewer).changes(id)).files.length;
  if (recorded !== calls) throw new Error(`${recorded} of ${calls} changes were recorded.`);
  report(`${files} files, in ms (the first snapshot: ${first.toFixed(0)})`, ours, theirs, goal);
}

const server = await startPlanhold();
try {
  for (const [files, goal] of GOALS) {
    const peer = makePeerProject();
    await measure(server, peer, files, goal).finally(peer.remove);
  }
} finally {
  await server.stop();
}
