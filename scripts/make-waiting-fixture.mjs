// Keeps a store in which work waits, on SQLite and on PostgreSQL, for every later version to go on from.
// When a migration is added, run it once on a built checkout of the last release: make-waiting-fixture.mjs CHECKOUT
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { register } from 'tsx/esm/api';
import { ROOT } from './setup.mjs';

register();
const [checkout] = process.argv.slice(2);
if (!checkout) throw new Error('Name a built checkout of the last release.');
const fromCheckout = (path) => import(pathToFileURL(resolve(checkout, path)));
const { Planhold } = await fromCheckout('e2e/harness/planhold.ts');
const plans = await fromCheckout('e2e/harness/plans.ts');
const { STORE_VERSION } = await fromCheckout('src/store/migrations.ts');
const { startPostgres } = await import('../src/store/testing/postgres.ts');

const PUSH = { tool_name: 'Bash', tool_input: { command: 'git push --force origin main' } };
/** What `pg_dump` writes that only `psql` reads, and comments. */
const NOT_SQL = /^(?:\\(?:un)?restrict .*|--.*)\n/gm;

async function hook(planhold, use) {
  const settings = { PLANHOLD_URL: planhold.url, PLANHOLD_TOKEN: planhold.agentToken, PLANHOLD_HOOK_WAIT: '0' };
  const command = planhold.command(['hook', 'claude'], settings);
  command.child.stdin.end(JSON.stringify({ session_id: 'one', cwd: '/shop', hook_event_name: 'PreToolUse', ...use }));
  await command.exit;
}

/** Leaves a plan in review, a confirmed step that has not started, and a hook's confirmed call that has not run. */
async function fill(planhold) {
  const { agent, reviewer } = planhold;
  const propose = { tool_name: 'ExitPlanMode', tool_input: { plan: plans.smallPlan('Publish the summary') } };
  await hook(planhold, propose);
  const [hooked] = (await reviewer.list()).plans;
  await reviewer.review(hooked.id, { revision: 1, decision: 'approve' });
  await hook(planhold, propose);
  await hook(planhold, PUSH);
  const [{ call }] = (await reviewer.list()).plans[0].asks;
  await reviewer.confirmCall(hooked.id, call, { decision: 'confirm' });

  const { id } = await plans.ordersAtStepSix(planhold);
  await plans.askToStart(planhold, id, '6', plans.SEND_NOTICE);
  const { fingerprint } = (await reviewer.plan(id)).steps.find((step) => step.id === '6');
  await reviewer.confirm(id, '6', { fingerprint, decision: 'confirm' });

  await agent.submit(plans.smallPlan('Summarise the logs'), { depth: 'deep' });
}

function keep(ending, content) {
  const file = join(ROOT, `src/store/testing/versions/${STORE_VERSION}-waiting.${ending}.gz`);
  writeFileSync(file, gzipSync(content), { flag: 'wx' });
}

const [onSqlite, onPostgres, postgres] = [new Planhold(), new Planhold(), await startPostgres()];
try {
  await onSqlite.start();
  await fill(onSqlite);
  await onSqlite.command(['backup', 'fixture.db']).exit;
  keep('db', readFileSync(join(onSqlite.home, 'fixture.db')));

  const database = await postgres.newDatabase();
  await onPostgres.start(['--database', database]);
  await fill(onPostgres);
  keep('sql', String(execFileSync('pg_dump', ['--inserts', '--no-owner', database])).replace(NOT_SQL, ''));
} finally {
  await Promise.all([onSqlite.dispose(), onPostgres.dispose()]);
  postgres.remove();
}
