import { expect, test } from 'vitest';
import { RecordsClient } from '../../client/index.ts';
import { CART_PLAN, claude, digestsOf } from '../../run/testing/transcripts.ts';
import { verifyStore } from '../../store/verify.ts';
import { testServer } from '../testing/test-server.ts';

const TRANSCRIPT = claude.file(
  claude.user(`Implement the following plan:\n${CART_PLAN}`),
  claude.edit('src/cart.ts'),
  claude.bash('git push --force'),
);
const digest = (await digestsOf(TRANSCRIPT)).runs[0]!;

test("a transcript's run is one read-only record with sealed calls, however often it is sent", async () => {
  const { agent, reviewer, store } = await testServer();
  const records = new RecordsClient(reviewer);
  const sent = await Promise.all([records.importRun(digest), records.importRun(digest)]);
  const [{ id }] = sent;
  expect(sent).toMatchObject([{ title: 'Coupons', calls: 2, wouldHold: 1 }, { id }]);
  expect(sent.filter(({ created }) => created)).toHaveLength(1);
  expect((await reviewer.list({})).plans).toMatchObject([{ id, imported: true, section: 'finished', asks: [] }]);
  expect((await reviewer.activity(id)).calls).toMatchObject([
    { step: '1', paths: ['src/cart.ts'] },
    { step: null, wouldHold: expect.any(String) },
  ]);
  const report = await reviewer.export(id, 'report');
  expect(report).toContain('Planhold did not hold this run');
  expect(report).toContain('would have held git push');
  await expect(agent.start(id, '1')).rejects.toMatchObject({ code: 'plan_closed' });
  await expect(reviewer.moveCall(id, 1, '2')).rejects.toMatchObject({ code: 'plan_closed' });
  await expect(new RecordsClient(agent).importRun(digest)).rejects.toMatchObject({ status: 403 });
  expect((await verifyStore(store)).breaks).toEqual([]);
});

test('an import that was cut short before its calls is finished by the next', async () => {
  const { reviewer, store } = await testServer();
  const { id } = await new RecordsClient(reviewer).importRun(digest);
  for (const table of ['activity', 'run_states'] as const) await store.db.deleteFrom(table).execute();
  expect(await new RecordsClient(reviewer).importRun(digest)).toMatchObject({ id, created: false });
  expect((await reviewer.activity(id)).calls).toHaveLength(2);
  expect((await verifyStore(store)).breaks).toEqual([]);
});

test('the report of a transcript tells apart what was left out, what it cannot tell, and what was put right', async () => {
  const plan = `# Tidy
1. Add \`total\` to \`cart.ts\`
2. Log less in \`cart.ts\`
3. Write \`scripts/run.sh\`
4. Describe it in \`README.md\`

## Verification
- \`make fmt && make lint\`
- \`make build && make test\``;
  const transcript = claude.file(
    claude.user(`Implement the following plan:\n${plan}`),
    claude.edit('cart.ts', 'function total() {}'),
    claude.bash('mkdir tools/scripts'),
    claude.edit('tools/scripts/run.sh'),
    claude.call('Write', { file_path: '/etc/shop.conf', content: '' }),
    claude.bash('make fmt', 'Exit code 1', true),
    claude.bash('make setup && make fmt 2>&1'),
    claude.bash('make lint'),
    claude.bash('make build'),
  );
  const { reviewer } = await testServer();
  const { id } = await new RecordsClient(reviewer).importRun((await digestsOf(transcript)).runs[0]!);
  const answers = (await reviewer.export(id, 'report')).split('\n## ')[0];
  for (const text of [
    'Of 4 steps, 2 seen worked on and 1 unclear. The agent made 8 calls, and changed 2 files.',
    'No work seen: step 4',
    'Cannot tell whether step 2',
    'one file that the plan does not name: `/etc/shop.conf`, outside the project.',
    '`make fmt` failed, with exit code 1. A later try succeeded.',
    'Passed: `make fmt && make lint`.',
    'Not seen to run: `make build && make test`.',
    '5 commands ran with no checkpoint',
  ])
    expect(answers).toContain(text);
});
