// npm run bench -- hook [ROUNDS]: the installed hook before a call, from start to exit, beside cc-safety-net's.
import { spawnSync } from 'node:child_process';
import { makePeerProject, PEER_HOOK } from './support/peer-guard.mjs';
import { MAIN, report, startPlanhold, timeInTurns } from './support/server.mjs';

const HOOK = [MAIN.replace(/main\.js$/, 'hook.cjs'), 'claude'];
const LINES = ['npm run build', 'git status --short && git diff | head -40'];
const server = await startPlanhold();
const peer = makePeerProject();
const env = { PLANHOLD_HOME: server.home, HOME: peer.home, PATH: process.env.PATH };

function run(args, command) {
  const call = { session_id: 'bench', hook_event_name: 'PreToolUse', tool_name: 'Bash', cwd: peer.folder };
  const input = JSON.stringify({ ...call, tool_input: { command } });
  const { status, stdout } = spawnSync(process.execPath, args, { env, input, cwd: peer.folder, encoding: 'utf8' });
  if (status !== 0 || stdout) throw new Error(`${args.join(' ')} did not go ahead: ${stdout}`);
}

try {
  // The first calls after a build fill the hook's cache of compiled code.
  for (let call = 0; call < 10; call += 1) run(HOOK, LINES[call % 2]);
  for (const line of LINES) {
    const tasks = [HOOK, PEER_HOOK, ['-e', '0']].map((args) => () => run(args, line));
    const [ours, theirs, bare] = await timeInTurns(tasks, Number(process.argv[2] ?? 40));
    report(`${line}, in ms (a bare node: ${bare.toFixed(0)})`, ours, theirs, 'at most 0.8×');
  }
} finally {
  peer.remove();
  await server.stop();
}
