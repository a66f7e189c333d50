import { expect, test } from 'vitest';
import { claudeSession, confirmStep } from '../../agents/testing/hooked-agent.ts';
import { RecordsClient } from '../../client/index.ts';
import { step } from '../../plan/testing/scene.ts';
import { planFile, testServer } from '../testing/test-server.ts';

const PLAN =
  '# Tags\n\n## Steps\n1. Store tags in `src/store.js`\n2. List tags in `src/list.js`\n\n## Verification\n- Run `npm test`\n';

test('a person finds a run by what happened in it, and an agent only by its plan', async () => {
  const { agent, reviewer, team, client } = await testServer();
  const claude = claudeSession(agent);
  const id = await claude.submit(planFile([step('a')]));
  await claude.bash('cargo vendor');
  await reviewer.cancel(id);
  await new RecordsClient(reviewer).note(id, 'Blame the mirror');
  await team.archive(0);
  const viewer = client((await team.createToken({ name: 'Wall', role: 'viewer' })).token);
  const kinds = async (who, q) => (await who.list({ q, includeArchived: true })).plans.map(({ match }) => match?.kind);
  expect([await kinds(viewer, 'mirror'), await kinds(reviewer, 'cargo')]).toEqual([['note'], ['command']]);
  expect([await kinds(agent, 'mirror'), await kinds(agent, 'plan')]).toEqual([[], [undefined]]);
  const counted = async (who) =>
    (await new RecordsClient(who).statistics({ q: 'mirror', includeArchived: true })).plans;
  expect([await counted(reviewer), await counted(agent)]).toEqual([1, 0]);
});

test('statistics count work off plan, checks not run, and the answers to each action', async () => {
  const { agent, reviewer } = await testServer();
  for (const [run, { file, isTested }] of [
    { file: 'src/store.js', isTested: true },
    { file: 'src/auth.js', isTested: false },
    { file: 'src/store.test.js', isTested: false },
  ].entries()) {
    const claude = claudeSession(agent, `run ${run}`);
    const id = await claude.submit(PLAN);
    if ((await reviewer.plan(id)).status === 'in_review')
      await reviewer.review(id, { revision: 1, decision: 'approve' });
    const edit = { file_path: `/shop/${file}`, content: 'x' };
    await claude.use('Write', edit);
    await claude.after('Write', edit);
    if (isTested) await claude.bash('npm test').then(() => claude.after('Bash', { command: 'npm test' }));
    await claude.send('Stop', {});
  }
  for (const [action, decision] of [
    ['TOKEN=abc123 ship', 'confirm'],
    ['TOKEN=def456 ship', 'confirm'],
    ['wipe', 'confirm'],
    ['wipe', 'decline'],
    ['once', 'confirm'],
  ]) {
    const { id } = await agent.submit(planFile([step('a', '', { irreversible: true })]), { project: 'ops' });
    if ((await reviewer.plan(id)).status === 'in_review')
      await reviewer.review(id, { revision: 1, decision: 'approve' });
    await agent.start(id, 'a', { action, wait: 0 }).catch(() => {});
    await confirmStep(reviewer, id, 'a', decision, 'So be it');
  }
  const { drift, checks, requests } = await new RecordsClient(reviewer).statistics();
  expect(drift).toEqual({ runs: 3, offPlan: 1, files: [{ path: 'src/auth.js', runs: 1 }] });
  expect(checks).toMatchObject({
    runs: 3,
    withNotRun: 2,
    states: { passed: 1 },
    notRun: [{ command: 'npm test', runs: 2 }],
  });
  expect(requests.toSorted((one, other) => one.declined - other.declined)).toEqual([
    { action: 'TOKEN=[masked] ship', project: 'ops', confirmed: 2, declined: 0 },
    { action: 'wipe', project: 'ops', confirmed: 1, declined: 1 },
  ]);
});
