// How long a hook and a client command take from start to exit, beside Node doing nothing. Build first.
import { spawnSync } from 'node:child_process';
import { MAIN, percentile, startPlanhold } from './support/server.mjs';

const ROUNDS = Number(process.argv[2] ?? 40);
const server = await startPlanhold();
// A bare environment: extra certificates and the like slow every start of Node, which would flatter the ratios.
const env = { PLANHOLD_HOME: server.home };
const { id, url } = await server.agent.submit('1. Build the site\n2. Check the links\n');
await server.agent.start(id, '1');

const payload = (hook_event_name, command, tool_response) =>
  JSON.stringify({ session_id: 'bench', hook_event_name, tool_name: 'Bash', tool_input: { command }, tool_response });
const HOOK = [MAIN.replace(/main\.js$/, 'hook.cjs'), 'claude'];
const CASES = {
  'node -e 0': [['-e', '0']],
  'hook, before a change': [HOOK, payload('PreToolUse', 'npm run build')],
  'hook, after it': [HOOK, payload('PostToolUse', 'npm run build', 'built')],
  'planhold hook': [[MAIN, 'hook', 'claude'], payload('PreToolUse', 'npm run build')],
  'planhold next': [[MAIN, 'next', id, '--json']],
};

function time([args, input]) {
  const began = performance.now();
  const { status, stdout } = spawnSync(process.execPath, args, { env, input, encoding: 'utf8' });
  if (status === 1 || (input && stdout)) throw new Error(`${args.join(' ')} did not go ahead: ${stdout}`);
  return performance.now() - began;
}

try {
  time([HOOK, payload('PostToolUse', 'planhold submit plan.md', url)]);
  // In turns, so that a busy moment costs every case alike.
  const rounds = Array.from({ length: ROUNDS }, () => Object.values(CASES).map(time));
  const medians = Object.keys(CASES).map((_, at) =>
    percentile(
      rounds.map((round) => round[at]),
      0.5,
    ),
  );
  console.table(
    Object.keys(CASES).map((name, at) => ({
      name,
      'median ms': Math.round(medians[at]),
      times: (medians[at] / medians[0]).toFixed(2),
    })),
  );
} finally {
  await server.stop();
}
