import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PlanholdClient } from '../../client/api.ts';
import { testServer } from '../../server/testing/test-server.ts';
import { confirmStep, firstAsk } from '../testing/hooked-agent.ts';
import { gatewayOf } from './testing/gateway.ts';

const REFUSED = /^Planhold refused/;
const DEEP = { depth: 'deep' };
const SOON = { timeout: 15_000 };

async function scene(options?) {
  const server = await testServer();
  const { reviewer } = server;
  const gateway = gatewayOf(server.agent, options);
  const all = async () => (await reviewer.list()).plans;
  const plan = async (title) => reviewer.plan((await all()).find((one) => one.title === title)!.id);
  const statuses = async (title) => (await plan(title)).steps.map(({ status }) => status).join(' ');
  const decide = async (title, decision, comment?) => {
    const { id, revision } = await plan(title);
    await reviewer.review(id, { revision, decision, comment });
  };
  return { ...server, ...gateway, main: gateway.session(), all, plan, statuses, decide };
}

describe('rule 25: titled plans', () => {
  test('each title is a plan, statuses make no revision, and an empty list cancels one', async () => {
    const { main, plan, statuses, all } = await scene();
    const list = (a, b) => ({ A: a, B: { status: b, blockedBy: [0], doneWhen: 'it is green', evidence: 'green' } });
    await main.write('One', list('in_progress', 'pending'));
    await main.write('Two', { C: 'pending' });
    await main.write('One', { A: 'completed', B: { status: 'in_progress', blockedBy: ['t1'] } });
    expect(await statuses('One')).toBe('completed in_progress');
    expect(await main.write('Two', {})).toContain('cancelled');
    expect(await main.exec('touch a')).toBe('allowed');
    await main.write('One', list('completed', 'completed'));
    await main.write('One', list('completed', 'completed'));
    expect(await plan('One')).toMatchObject({
      status: 'completed',
      revision: 1,
      project: 'openclaw-main',
      steps: [{}, { dependsOn: ['t1'], evidence: 'green', unverified: false }],
    });
    expect(await all()).toHaveLength(2);
    await expect(main.write('Three', {})).rejects.toThrow('No plan has the title "Three"');
    await main.write('One', list('pending', 'pending'));
    expect(await all()).toHaveLength(3);
    expect(await main.write('Two', { C: 'pending' })).toContain('(active)');
  });

  test('a failed step is retried or replaced, and a fault in the list is told', async () => {
    const { main, plan, statuses } = await scene();
    await main.write('P', { A: 'in_progress', B: 'pending' });
    await main.write('P', { A: 'failed', B: 'pending' }, { message: 'No disk' });
    expect((await plan('P')).steps[0]).toMatchObject({ failure: 'No disk' });
    await main.write('P', { A: 'in_progress', B: 'pending' });
    expect(await main.write('P', { Reworded: 'in_progress', B: 'pending' })).toContain('not your changes');
    await main.write('P', { A: 'failed', B: 'pending', C: { status: 'in_progress', replaces: 't1' } });
    expect(await statuses('P')).toBe('failed pending in_progress');
    expect(await main.write('Q', { A: { status: 'pending', blockedBy: ['t9'] } })).toContain('no step of this plan');
  });

  test('the card is told where the request came from', async () => {
    const { session, plan, reviewer } = await scene();
    const deliveryContext = { channel: 'telegram', to: 'telegram:123:topic:4', accountId: 'ops', threadId: 4 };
    await session('chat', { deliveryContext }).write('P', { A: 'pending' });
    expect((await reviewer.events((await plan('P')).id)).events[0].data.conversation).toEqual({
      channel: 'telegram',
      chat: 'telegram:123:topic:4',
      account: 'ops',
      thread: '4',
    });
  });

  test('a hold on one plan holds the session, and no other plan or cancelling gets round it', async () => {
    const { main, session, plan, statuses } = await scene();
    await main.write('Free', { A: 'in_progress' });
    await main.write('Deep', { B: 'in_progress' }, DEEP);
    expect(await statuses('Deep')).toBe('pending');
    const changes = [main.exec('touch a'), main.use('write'), main.use('message', { action: 'send', target: 'x' })];
    for (const answer of await Promise.all(changes)) expect(answer).toMatch(REFUSED);
    const free = [
      main.use('exec', { command: 'ls', host: 'auto', env: {} }),
      main.use('message', { action: 'send', message: 'x', target: '' }),
      session('other').exec('touch a'),
    ];
    expect(await Promise.all(free)).toEqual(Array(3).fill('allowed'));
    await main.write('Deep', {});
    await main.prompt('[Planhold] woken');
    await main.prompt('a child is done', { inputProvenance: { kind: 'inter_session' } });
    await main.prompt('tick', { trigger: 'heartbeat' });
    expect(await main.exec('touch a')).toMatch(REFUSED);
    await main.prompt();
    expect(await main.exec('touch a')).toBe('allowed');
    await main.write('Again', { B: 'pending' });
    expect((await plan('Again')).status).toBe('in_review');
  });

  test('an irreversible step of an older plan is confirmed as that exact call, once', async () => {
    const { main, reviewer, plan, wakes } = await scene();
    await main.write('Ship', { Go: { status: 'pending', irreversible: true } });
    await main.write('Other', { A: 'in_progress' });
    expect(await main.write('Ship', { Go: 'in_progress' })).toContain('counts as the irreversible step');
    expect(await main.exec('make go')).toContain('nobody has answered');
    await confirmStep(reviewer, (await plan('Ship')).id, 't1');
    await expect.poll(() => wakes, SOON).toHaveLength(1);
    expect([await main.exec('make go'), await main.exec('make go')]).toEqual([
      'allowed',
      expect.stringMatching(REFUSED),
    ]);
  });
});

describe('waking', () => {
  test('a decision wakes the session with its note, also after a restart of the gateway', async () => {
    const { main, agent, decide, stop, stateDir } = await scene();
    await main.write('P', { A: 'pending' }, DEEP);
    stop();
    await decide('P', 'request_changes', 'Mind the walrus');
    const { wakes, session } = gatewayOf(agent, { stateDir });
    await expect
      .poll(() => wakes, SOON)
      .toMatchObject([{ sessionKey: 'agent:main:main', message: expect.stringContaining('walrus') }]);
    expect(await session().prompt()).toContain('○ t1: A');
  });

  test('a call that was still waiting goes on, and nobody is woken for it', async () => {
    const { main, decide, wakes, stateDir } = await scene({ config: { waitSeconds: 30 } });
    await main.write('P', { A: 'pending' }, DEEP);
    const call = main.exec('touch a');
    await decide('P', 'approve');
    expect(await call).toBe('allowed');
    await expect.poll(() => readFileSync(join(stateDir, 'planhold-waits.json'), 'utf8'), SOON).toBe('[]');
    expect(wakes).toEqual([]);
  });

  test('an irreversible call with no plan waits for its own confirmation', async () => {
    const { main, reviewer, wakes } = await scene();
    expect(await main.exec('dropdb records')).toMatch(REFUSED);
    await confirmStep(reviewer, (await firstAsk(reviewer)).plan, '1');
    await expect.poll(() => wakes, SOON).toHaveLength(1);
    expect(await main.exec('dropdb records')).toBe('allowed');
  });
});

test('the reminder grows at 3 and at 8 idle calls, and is whole after a compaction', async () => {
  const { main } = await scene();
  expect(await main.prompt()).toContain('You have no plan');
  await main.write('P', { First: 'in_progress', Second: 'pending' });
  const levels = [];
  for (let calls = 0; calls < 9; calls += 1) {
    const text = await main.prompt();
    levels.push(text.includes('Warning') ? 'W' : text.includes('Second') ? 'F' : 's');
    await main.use('tool_call', { id: 'read' });
    await main.use('read');
  }
  expect(levels.join('')).toBe('sssFFFFFW');
  await main.write('P', { First: 'in_progress', Second: 'pending' });
  main.compact();
  expect(await main.prompt()).toContain('Second');
});

describe('sub-agents', () => {
  test("they need a plan, work on their parent's steps, and share its holds", async () => {
    const { main, plan, reviewer, wakes } = await scene();
    expect(await main.use('sessions_spawn')).toContain('needs a plan');
    await main.write('P', { A: 'in_progress', B: 'in_progress', C: 'pending' });
    expect(await main.use('sessions_spawn')).toBe('allowed');
    const two = await main.spawn('two', 't2');
    const one = await main.spawn('one');
    expect(await one.prompt()).toContain('You are sub-agent one');
    await two.end('error', 'Out of memory');
    await one.write('P', { A: 'completed', B: 'in_progress' });
    await one.end('ok');
    expect((await plan('P')).steps).toMatchObject([
      { status: 'completed', worker: 'sub-agent one' },
      { status: 'failed', worker: 'sub-agent two', failure: expect.stringContaining('Out of memory') },
      { status: 'pending' },
    ]);
    expect(wakes).toMatchObject([{ sessionKey: 'agent:main:main' }]);
    await expect(one.write('P', {})).rejects.toThrow('cannot cancel');
    await expect(one.write('Mine', { A: 'pending' })).rejects.toThrow('Use "P"');
    await reviewer.pause((await plan('P')).id);
    expect(await (await one.spawn('grandchild')).exec('touch a')).toContain('paused');
  });

  test("a parent is found in OpenClaw's own records, and with none a change is refused", async () => {
    const { main, session } = await scene({ parents: { 'agent:main:subagent:known': 'agent:main:main' } });
    await main.write('P', { A: 'pending' }, DEEP);
    expect(await session('subagent:known').exec('touch a')).toContain('awaits review');
    expect(await session('subagent:stray').exec('touch a')).toContain('did not say which session');
  });
});

test('"shall I proceed?" is kept back only while the plan allows the work, and only once', async () => {
  const { main, session, wakes } = await scene();
  const QUESTION = 'Shall I proceed?';
  const [deep, risky, failed] = [session('deep'), session('risky'), session('failed')];
  await deep.write('D', { A: 'pending' }, DEEP);
  await risky.write('R', { A: 'pending', B: { status: 'pending', irreversible: true } });
  await failed.write('F', { A: 'failed', B: 'pending' });
  for (const other of [main, deep, risky, failed]) expect(await other.isKeptBack(QUESTION)).toBe(false);
  await main.write('P', { A: 'in_progress' });
  expect([await main.isKeptBack(QUESTION), await main.isKeptBack(QUESTION), wakes.length]).toEqual([true, false, 1]);
});

test("the old plugin's unfinished plans are taken over, and a broken file is left", async () => {
  const { main, stateDir, statuses } = await scene();
  const folder = join(
    stateDir,
    'agents/main/agent/plans',
    createHash('sha256').update('main').digest('hex').slice(0, 16),
  );
  mkdirSync(folder, { recursive: true });
  const items = ['completed', 'in_progress', 'cancelled'].map((status) => ({
    id: status,
    content: status,
    status,
    createdAt: 1,
  }));
  writeFileSync(join(folder, 'a.plan.json'), '{');
  writeFileSync(join(folder, 'b.plan.json'), JSON.stringify({ version: '1', title: 'Old', items }));
  expect(await main.prompt()).toContain('Plan "Old"');
  expect(await statuses('Old')).toBe('completed in_progress cancelled');
  expect(readdirSync(folder).sort()).toEqual(['a.plan.json', 'b.plan.json.imported']);
});

test('with bad settings or no server, changes are blocked with the cause, and reading goes on', async () => {
  const { agent, url, stop } = await testServer();
  const misled = gatewayOf(agent, { config: { waitSeconds: 'long' } }).session();
  expect(await misled.exec('touch a')).toContain('config.waitSeconds');
  await stop();
  const alone = gatewayOf(new PlanholdClient({ url })).session();
  expect(await alone.exec('touch a')).toContain('No answer from the Planhold server');
  expect(await alone.prompt()).toContain('blocked for now');
  await expect(alone.write('P', { A: 'pending' })).rejects.toThrow('No answer');
  expect([await alone.use('read'), await misled.use('read')]).toEqual(['allowed', 'allowed']);
});
