// Keeps a store of the current version, and what it holds, for every later version to open. Build first.
// Run it once, when a migration is added. A fixture of a released version is never made again.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { register } from 'tsx/esm/api';

register();
const { Planhold, ROOT } = await import('../e2e/harness/planhold.ts');
const plans = await import('../e2e/harness/plans.ts');
const { PlanholdClient, TeamClient } = await import('../src/client/index.ts');
const { silentAgent, TAGS_PLAN } = await import('../src/agents/testing/silent-agent.ts');
const { ChangesClient } = await import('../src/client/changes.ts');
const { orderFor } = await import('../src/plan/api/changes.ts');
const { STORE_VERSION } = await import('../src/store/migrations.ts');

/** A hooked run with two changes, one of them undone. Returns its plan's id and what the API says of it. */
async function hookedRun({ agent, reviewer, home }) {
  const root = join(home, 'notes');
  mkdirSync(root);
  const checkpoints = () => ({ folder: join(home, 'checkpoints'), obeysUndo: true, prepare() {} });
  const claude = silentAgent(agent, root, join(home, 'conversations'), { checkpoints });
  await claude.propose(TAGS_PLAN);
  const [{ id }] = (await reviewer.list({ project: 'notes' })).plans;
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  await claude.propose(TAGS_PLAN);
  for (const name of ['README.md', 'stray.txt']) {
    const end = await claude.begin('Bash', { command: `make ${name}` });
    writeFileSync(join(root, name), 'Tags\n');
    await end();
  }
  const changes = new ChangesClient(reviewer);
  await changes.requestUndo(id, orderFor((await changes.previewUndo(id, { path: 'stray.txt' })).changes));
  await claude.stop();
  return { id, activity: await reviewer.activity(id), changes: await changes.changes(id, { parts: true }) };
}

const planhold = new Planhold();
try {
  await planhold.start();
  const { agent, reviewer } = planhold;
  const team = new TeamClient(new PlanholdClient({ url: planhold.url, token: planhold.adminToken }));
  await team.invite({ name: 'Release manager' });
  await team.revoke((await team.createToken({ name: 'Shop agent', project: 'shop' })).member.id);
  await team.setPolicy({ confirmCommands: ['git push'] }, 'shop');

  const { id } = await plans.approvedOrders(planhold, '1', '2', '4');
  await agent.start(id, '3');
  await reviewer.fail(id, '3', { reason: 'No primary key' });
  await agent.revise(id, plans.ORDERS_REPLAN);
  await reviewer.comment(id, { step: '3b', text: 'Largest table last. 最大的表放在最后。' });
  const { revision } = await reviewer.mark(id, '7', { irreversible: true, revision: 2 });
  await reviewer.review(id, { revision, decision: 'approve', comment: 'Go ahead' });
  await plans.work(planhold, id, '3b', '5');
  await plans.askToStart(planhold, id, '6', plans.SEND_NOTICE);
  const { fingerprint } = (await reviewer.plan(id)).steps.find((step) => step.id === '6');
  await reviewer.confirm(id, '6', { fingerprint, decision: 'confirm' });

  const blocked = await agent.submit(plans.smallPlan('Summarise the logs'));
  await plans.failUntilBlocked(planhold, blocked.id, '1', 'No access');
  await reviewer.pause(blocked.id);
  const [finished, deleted] = [
    await agent.submit('- [x] Read the logs'),
    await agent.submit('- [x] Write the summary'),
  ];
  await team.deletePlan(deleted.id);
  await team.archive(0);

  const run = await hookedRun(planhold);

  const held = {
    run,
    plans: await Promise.all(
      [id, blocked.id, finished.id, run.id].map(async (plan) => ({ ...(await reviewer.plan(plan)), url: undefined })),
    ),
    deleted: deleted.id,
    members: await team.members(),
    policies: await team.policies(),
  };
  await planhold.command(['backup', 'fixture.db']).exit;
  const name = join(ROOT, 'src/store/testing/versions', String(STORE_VERSION));
  writeFileSync(`${name}.db.gz`, gzipSync(readFileSync(join(planhold.home, 'fixture.db'))), { flag: 'wx' });
  writeFileSync(`${name}.json.gz`, gzipSync(JSON.stringify(held)), { flag: 'wx' });
} finally {
  await planhold.dispose();
}
