// What is on record after the server was away, an answer was lost, or the store failed part of a write.
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { PlanholdClient } from '../../client/api.ts';
import { ChangesClient } from '../../client/changes.ts';
import { orderFor } from '../../plan/api/changes.ts';
import { TOKENS, testServer } from '../../server/testing/test-server.ts';
import { testProject } from '../../workspace/testing/project.ts';
import { silentAgent, TAGS_PLAN } from '../testing/silent-agent.ts';
import { undoHere } from './undo.ts';

async function run() {
  const project = testProject({ 'src/store.js': 'old\n' });
  const { folder, root, base } = project;
  const server = await testServer({ undoHere: (plan, order) => undoHere(plan, order, { folder }) });
  const network = { state: 'up' as 'up' | 'down' | 'loses answers' };
  const transport = async (url, { method, headers, body }) => {
    if (network.state === 'down') throw new Error('refused');
    const response = await fetch(url, { method, headers, body });
    const answer = { status: response.status, text: await response.text() };
    if (network.state === 'loses answers') throw new Error('reset');
    return answer;
  };
  const client = new PlanholdClient({ url: server.url, token: TOKENS.agent, transport: transport as never });
  const checkpoints = () => ({ folder, obeysUndo: true, prepare() {} });
  const claude = silentAgent(client, root, `${base}/memory`, { checkpoints });
  const { reviewer, store } = server;
  await claude.propose(TAGS_PLAN);
  const { id } = (await reviewer.list()).plans[0]!;
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  await claude.propose(TAGS_PLAN);
  const changes = new ChangesClient(reviewer);
  return {
    ...project,
    reviewer,
    network,
    claude,
    changes,
    id,
    async failingInsertsInto(table, work) {
      const trigger = `create trigger failing before insert on ${table} begin select raise(abort, 'disk full'); end`;
      await sql.raw(trigger).execute(store.db);
      const result = await work();
      await sql`drop trigger failing`.execute(store.db);
      return result;
    },
    onRecord: async () => ({
      calls: (await reviewer.activity(id)).calls.map(({ callId, outcome }) => `${callId} ${outcome}`),
      changes: (await changes.previewUndo(id)).changes.map(({ path }) => path),
      observed: (await reviewer.plan(id)).steps[0]?.observed?.files,
    }),
  };
}

const ONE_EDIT = { calls: ['call-1 ok'], changes: ['src/store.js'], observed: ['src/store.js'] };

test('calls go on after an outage, which shows as one gap', async () => {
  const { claude, network, reviewer, id } = await run();
  network.state = 'down';
  await claude.prompt('Go on');
  network.state = 'up';
  expect([await claude.bash('make'), await claude.bash('make')]).toEqual(['', '']);
  expect((await reviewer.activity(id)).notes).toMatchObject([{ kind: 'gap' }]);
});

test.each(['down', 'loses answers'] as const)('a result arrives once (network: %s)', async (state) => {
  const { claude, network, write, onRecord } = await run();
  const end = await claude.begin('Bash', { command: 'make' });
  write('src/store.js', 'new\n');
  network.state = state;
  await end();
  await claude.stop();
  network.state = 'up';
  await claude.stop();
  expect(await onRecord()).toEqual(ONE_EDIT);
});

test('a call that is asked about twice is one call', async () => {
  const { claude, write, onRecord } = await run();
  await claude.send('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'make' }, tool_use_id: 'call-1' });
  const end = await claude.begin('Bash', { command: 'make' });
  write('src/store.js', 'new\n');
  await end();
  expect(await onRecord()).toEqual(ONE_EDIT);
});

test.each(['events', 'activity', 'patches'])('a result that %s could not take is stored whole later', async (table) => {
  const { claude, write, onRecord, failingInsertsInto } = await run();
  const end = await claude.begin('Bash', { command: 'make' });
  write('src/store.js', 'new\n');
  await failingInsertsInto(table, end);
  expect(await onRecord()).toEqual({ calls: ['call-1 running'], changes: [], observed: undefined });
  await claude.stop();
  expect(await onRecord()).toEqual(ONE_EDIT);
});

test('a call whose start could not be stored goes ahead, and its changes are kept', async () => {
  const { claude, write, onRecord, failingInsertsInto } = await run();
  const end = await failingInsertsInto('activity', () => claude.begin('Bash', { command: 'make' }));
  write('src/store.js', 'new\n');
  expect(await end()).toBe('');
  expect(await onRecord()).toEqual(ONE_EDIT);
});

test('an undo that could not be logged stays pending, so that the model is still told', async () => {
  const { claude, write, changes, id, failingInsertsInto, contents } = await run();
  const end = await claude.begin('Bash', { command: 'make' });
  write('src/store.js', 'new\n');
  await end();
  const order = orderFor((await changes.previewUndo(id)).changes);
  await failingInsertsInto('events', () => expect(changes.requestUndo(id, order)).rejects.toThrow(/disk full/));
  expect([contents(), (await changes.changes(id)).undos]).toMatchObject([
    { 'src/store.js': 'old\n' },
    [{ state: 'pending' }],
  ]);
  expect(await claude.prompt('Go on')).toMatch(/changes to src\/store\.js were taken back/);
});
