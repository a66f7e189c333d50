// How long a hook and a client command take from start to exit, beside Node doing nothing. Build first.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { MAIN, percentile, startPlanhold } from './support/server.mjs';

const ROUNDS = Number(process.argv[2] ?? 40);
const server = await startPlanhold();
// A bare environment: extra certificates and the like slow every start of Node, which would flatter the ratios.
const env = { PLANHOLD_HOME: server.home };
const { id, url } = await server.agent.submit('1. Build the site\n2. Check the links\n');
await server.agent.start(id, '1');
const ready = (await server.agent.submit('1. Build the site\n2. Check the pages\n')).id;

const payload = (hook_event_name, command, tool_response) =>
  JSON.stringify({ session_id: 'bench', hook_event_name, tool_name: 'Bash', tool_input: { command }, tool_response });
const HOOK = [MAIN.replace(/main\.js$/, 'hook.cjs'), 'claude'];
const BIN = fileURLToPath(new URL('../bin/planhold.cjs', import.meta.url));
const FILE = fileURLToPath(new URL('../examples/orders-migration.md', import.meta.url));
// Each round starts, completes and fails steps of its own.
const steps = Array.from({ length: ROUNDS * 2 }, (_, at) => ({ id: String(at), title: `Try ${at}`, dependsOn: [] }));
const wide = (await server.agent.submit(JSON.stringify({ title: 'Side by side', steps }))).id;
for (let round = 0; round < ROUNDS; round += 1) await server.agent.start(wide, String(ROUNDS + round));

const casesOf = (round) => ({
  'node -e 0': [['-e', '0']],
  'hook, before a change': [HOOK, payload('PreToolUse', 'npm run build')],
  'hook, after it': [HOOK, payload('PostToolUse', 'npm run build', 'built')],
  'planhold hook': [[BIN, 'hook', 'claude'], payload('PreToolUse', 'npm run build')],
  'planhold submit': [[BIN, 'submit', FILE]],
  'planhold next': [[BIN, 'next', ready, '--json']],
  'planhold start': [[BIN, 'start', wide, String(round)]],
  'planhold complete': [[BIN, 'complete', wide, String(round)]],
  'planhold fail': [[BIN, 'fail', wide, String(ROUNDS + round), '--reason', 'It broke']],
  'planhold list': [[BIN, 'list']],
  'planhold show': [[BIN, 'show', id]],
  'node dist/cli/main.js next': [[MAIN, 'next', ready, '--json']],
});
const NAMES = Object.keys(casesOf(0));

function time([args, input]) {
  const began = performance.now();
  const { status, stdout } = spawnSync(process.execPath, args, { env, input, encoding: 'utf8' });
  if (status !== 0 || (input && stdout)) throw new Error(`${args.join(' ')} did not go ahead: ${stdout}`);
  return performance.now() - began;
}

try {
  time([HOOK, payload('PostToolUse', 'planhold submit plan.md', url)]);
  // In turns, so that a busy moment costs every case alike.
  const rounds = Array.from({ length: ROUNDS }, (_, round) => Object.values(casesOf(round)).map(time));
  const medians = NAMES.map((_, at) =>
    percentile(
      rounds.map((round) => round[at]),
      0.5,
    ),
  );
  console.table(
    NAMES.map((name, at) => ({
      name,
      'median ms': Math.round(medians[at]),
      times: (medians[at] / medians[0]).toFixed(2),
    })),
  );
} finally {
  await server.stop();
}
