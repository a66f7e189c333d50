// Holds a hooked agent, shows its diff and undoes a step, with a built Planhold and the Node that runs this file.
// Run by itself, it tries this checkout: PATH/TO/node scripts/try-hooked-run.mjs
import assert from 'node:assert/strict';
import { execFileSync, execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const REVIEWER = 'the-reviewer-of-this-trial';
const PLAN =
  '# Open the shop\n\n## Steps\n\n1. Write the greeting in `greeting.txt`\n2. Raise the prices in `prices.txt`\n';

/** Claude Code's part: it runs the hooks that `connect` wrote. Each call gives the refusal, or '' if it went ahead. */
function claudeCode(cwd, env) {
  const { hooks } = JSON.parse(readFileSync(join(cwd, '.claude/settings.local.json'), 'utf8'));
  let calls = 0;
  const hook = (hook_event_name, call) => {
    const input = JSON.stringify({ session_id: 'one', cwd, hook_event_name, ...call });
    const reply = String(execSync(hooks[hook_event_name][0].hooks[0].command, { cwd, env, input }));
    return JSON.parse(reply || '{}').hookSpecificOutput?.permissionDecisionReason ?? '';
  };
  return (tool_name, tool_input, work) => {
    const call = { tool_name, tool_input, tool_use_id: `call-${++calls}` };
    const refusal = hook('PreToolUse', call);
    if (refusal) return refusal;
    work?.();
    return hook('PostToolUse', { ...call, tool_response: {} });
  };
}

async function tryIn(shop, env, url, planhold) {
  const api = async (path, json) => {
    const headers = { authorization: `Bearer ${REVIEWER}`, 'content-type': 'application/json' };
    const request = json ? { method: 'POST', body: JSON.stringify(json) } : {};
    const response = await fetch(new URL(`api/v1${path}`, url), { headers, ...request });
    assert.equal(response.status, 200, `${path} was refused`);
    return response.json();
  };
  const [greeting, prices] = [join(shop, 'greeting.txt'), join(shop, 'prices.txt')];
  writeFileSync(prices, 'apples 3\n');
  planhold('connect', 'claude');
  const use = claudeCode(shop, env);
  const write = (file_path, content) => use('Write', { file_path, content }, () => writeFileSync(file_path, content));

  assert.match(use('ExitPlanMode', { plan: PLAN }), /nobody has answered/);
  assert.match(write(greeting, 'hello\n'), /awaits review/);
  assert.ok(!existsSync(greeting));
  const [{ id }] = (await api('/plans')).plans;
  await api(`/plans/${id}/review`, { revision: 1, decision: 'approve' });
  assert.deepEqual(
    [use('ExitPlanMode', { plan: PLAN }), write(greeting, 'hello\n'), write(prices, 'apples 0\n')],
    ['', '', ''],
  );

  assert.match(planhold('diff', id, '2'), /^diff --git a\/prices\.txt.*\n-apples 3\n\+apples 0\n$/s);
  assert.match(use('Bash', { command: `planhold undo ${id} 2 --yes` }), /awaits a reviewer's confirmation/);
  planhold('undo', id, '2', '--yes');
  assert.deepEqual([readFileSync(greeting, 'utf8'), readFileSync(prices, 'utf8')], ['hello\n', 'apples 3\n']);
  assert.match(write(prices, 'apples 4\n'), /changes to prices\.txt were taken back/);
  assert.equal(write(prices, 'apples 4\n'), '');

  writeFileSync(join(shop, 'plan.md'), PLAN);
  assert.equal(JSON.parse(planhold('submit', 'plan.md', '--depth', 'light', '--json')).title, 'Open the shop');
}

/** `bin` is the `planhold` command's file. */
export async function tryHookedRun(bin) {
  const base = mkdtempSync(join(tmpdir(), 'planhold run '));
  const shop = join(base, 'shop');
  mkdirSync(shop);
  const env = {
    ...process.env,
    PATH: `${dirname(process.execPath)}${delimiter}${process.env.PATH}`,
    PLANHOLD_HOME: join(base, 'home'),
    PLANHOLD_HOOK_WAIT: '0',
  };
  const planhold = (...args) =>
    String(execFileSync(process.execPath, [bin, ...args], { cwd: shop, env, stdio: 'pipe' }));
  const server = spawn(process.execPath, [bin, 'serve', '--port', '0', '--no-open', '--json'], {
    env: { ...env, PLANHOLD_REVIEWER_TOKEN: REVIEWER },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(server, 'close');
  try {
    const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), closed]);
    assert.equal(typeof line, 'string', 'The server did not start.');
    await tryIn(shop, env, JSON.parse(line).url, planhold);
  } finally {
    server.kill();
    await closed;
    rmSync(base, { recursive: true, force: true, maxRetries: 3 });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await tryHookedRun(fileURLToPath(new URL('../bin/planhold.cjs', import.meta.url)));
  console.log(`Node ${process.versions.node}: it holds a hooked agent, shows its diff and undoes a step.`);
}
