// The hook against a real server, with an agent that does not help: it reports nothing, retries and respells.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { planFile, temporaryFolder, testServer } from '../server/testing/test-server.ts';
import { claudeSession, confirmStep, firstAsk } from './testing/hooked-agent.ts';

const SEND = './send.sh all';
const STEPS = [
  { id: '1', title: 'Write the letter', dependsOn: [] },
  { id: '2', title: 'Send it', description: `Run \`${SEND}\`.`, dependsOn: ['1'], irreversible: true },
  { id: '3', title: 'Tidy up', dependsOn: ['2'] },
];
const WAITS = /nobody has answered yet/;

async function scene(steps: object[] = STEPS) {
  const server = await testServer({
    tokens: { agent: ['agent-test-token'], reviewer: 'reviewer-test-token', admin: 'admin' },
  });
  const { agent, reviewer } = server;
  const root = join(temporaryFolder(), 'shop');
  for (const folder of ['staging', 'production']) mkdirSync(join(root, folder), { recursive: true });
  const session = (id, cwd = root) => claudeSession(agent, id, { cwd });
  const claude = session('one');
  const plan = await claude.submit(planFile(steps));
  const statuses = async () => (await reviewer.plan(plan)).steps.map(({ status }) => status).join(' ');
  const answer = async (decision = 'confirm', comment?) => {
    const { plan: id, call, step } = await firstAsk(reviewer);
    await (call
      ? reviewer.confirmCall(id, call, { decision, comment })
      : confirmStep(reviewer, id, step, decision, comment));
  };
  const held = async () => {
    const { events } = await reviewer.events((await firstAsk(reviewer)).plan);
    const { data } = events.findLast(({ type }) => type === 'call_held' || type === 'confirmation_requested');
    return data.call ?? data;
  };
  const edit = async (change, comment?) =>
    reviewer.edit(plan, {
      revision: (await reviewer.plan(plan)).revision,
      edit: change,
      ...(comment && { comment, decision: 'approve' }),
    });
  return { ...server, root, session, claude, plan, statuses, answer, held, edit };
}

const TAKINGS = {
  skipped: ({ reviewer, plan }) => reviewer.skip(plan, '2', 'Wrong list'),
  deleted: ({ edit }) => edit({ removed: ['uid-2'] }, 'Wrong list'),
  reworded: ({ edit }) => edit({ changed: [{ uid: 'uid-2', description: 'Run `./send.sh test`.' }] }, 'Wrong list'),
  declined: ({ answer }) => answer('decline', 'Wrong list'),
  'marked failed': ({ reviewer, plan }) => reviewer.fail(plan, '2', { reason: 'Wrong list' }),
  'cancelled with its plan': ({ reviewer, plan }) => reviewer.cancel(plan, 'Wrong list'),
};

describe('rule 26: guards', () => {
  test.each(Object.keys(TAKINGS))(
    'when its step is %s, the call that waits is refused, and the command stays guarded',
    async (how) => {
      const it = await scene();
      const waiting = it.claude.bash(SEND, 20);
      await firstAsk(it.reviewer);
      await TAKINGS[how](it);
      expect(await waiting).toContain('Wrong list');
      await it.claude.prompt();
      await it.claude.todos({ 'Something else': 'in_progress' });
      for (const line of [
        SEND,
        'bash send.sh all',
        "bash -c './send.sh all'",
        './send.sh all>log',
        `cd staging && ../send.sh --quiet all`,
      ]) {
        expect(await it.claude.bash(line), line).toMatch(/^Planhold refused/);
      }
      expect(await it.session('two', join(it.root, 'staging')).bash('sh ../send.sh all')).toMatch(WAITS);
      expect(await it.session('three').bash('./send.sh staff')).toBe('allowed');
      expect(await it.session('four', temporaryFolder()).bash(SEND)).toBe('allowed');
    },
  );

  test('a script that runs the command is that command, and its text stays on the machine', async () => {
    const { claude, root, held } = await scene();
    writeFileSync(join(root, 'go.sh'), '#!/bin/sh\n./prepare walrus\n./send.sh all\n');
    expect(await claude.bash('sh go.sh')).toMatch(WAITS);
    expect(JSON.stringify(await held())).not.toContain('walrus');
  });

  test('a script that has changed since the yes asks again', async () => {
    const { claude, root, answer } = await scene();
    writeFileSync(join(root, 'send.sh'), 'echo one\n');
    const waiting = claude.bash(SEND, 1.5);
    await claude.bash('true');
    await new Promise((resolve) => setTimeout(resolve, 300));
    writeFileSync(join(root, 'send.sh'), 'echo two\n');
    await answer();
    expect(await waiting).toMatch(WAITS);
  });

  test('only a reviewer ends a guard, by clearing the mark or by stopping it', async () => {
    const { claude, session, agent, reviewer, plan, held } = await scene([
      ...STEPS,
      { id: '4', title: 'Post', description: 'Run `./post.sh`.', irreversible: true },
    ]);
    await reviewer.mark(plan, '4', { irreversible: false, revision: 1 });
    await reviewer.skip(plan, '2', 'No');
    expect(await session('two').bash('./post.sh')).toBe('allowed');
    await claude.after('Read');
    await claude.bash(SEND);
    const [guard] = (await held()).guards;
    expect(guard).toMatchObject({ plan, step: '2', stepTitle: 'Send it', fate: 'was skipped' });
    await expect(agent.stopGuarding(plan, guard.key)).rejects.toMatchObject({ status: 403 });
    await reviewer.stopGuarding(plan, guard.key);
    expect([await claude.bash(SEND), await session('two').bash(SEND)]).toEqual(['allowed', 'allowed']);
    expect((await reviewer.list({ section: 'waiting' })).plans).toEqual([]);
  });

  test('an action that was stated for a step is guarded too', async () => {
    const { agent, reviewer, plan, session } = await scene([{ id: '1', title: 'Tell everyone', irreversible: true }]);
    await agent.start(plan, '1', { action: 'make announce' }).catch(() => {});
    await reviewer.skip(plan, '1', 'No');
    expect(await session('two').bash('make  "announce"')).toMatch(WAITS);
  });
});

describe('rule 22: a yes covers one call', () => {
  test('in one folder and one conversation, once', async () => {
    const { session, claude, root, answer } = await scene();
    const [staging, production] = ['staging', 'production'].map((folder) => session('one', join(root, folder)));
    await staging.bash(SEND);
    await answer();
    expect(await production.bash(SEND)).toMatch(WAITS);
    expect(await session('two', join(root, 'staging')).bash(SEND)).toMatch(WAITS);
    await claude.todos({ 'Write the letter': 'completed', 'Send it': 'completed' });
    expect([await staging.bash(SEND), await staging.bash(SEND)]).toEqual(['allowed', expect.stringMatching(WAITS)]);
  });

  test('with all of a long text, which the reviewer sees', async () => {
    const { claude, answer, held } = await scene();
    const line = (end) => `${SEND} # ${'x'.repeat(120_000)}\ntouch ${end}`;
    await claude.bash(line('a'));
    expect((await held()).action).toBe(line('a'));
    await answer();
    expect([await claude.bash(line('b')), await claude.bash(line('a'))]).toEqual([
      expect.stringMatching(WAITS),
      'allowed',
    ]);
  });

  test('it starts the step though earlier ones were never reported, and the result ends the step', async () => {
    const { claude, session, agent, plan, answer, statuses } = await scene();
    await claude.bash(SEND);
    await answer();
    expect([await claude.bash(SEND), await statuses()]).toEqual(['allowed', 'pending in_progress pending']);
    await claude.after('Bash', { command: SEND }, { stdout: '' });
    expect([await statuses(), await claude.bash('touch marker')]).toEqual(['pending completed pending', 'allowed']);
    expect(await agent.complete(plan, '2', { evidence: 'Sent' })).toMatchObject({ evidence: 'Sent' });
    expect([await claude.bash(SEND), await session('two').bash(SEND)]).toEqual([
      expect.stringMatching(WAITS),
      'allowed',
    ]);
  });

  test("a failed call fails the step, with the output's end masked", async () => {
    const { claude, reviewer, plan, answer } = await scene();
    await claude.bash(SEND);
    await answer();
    await claude.bash(SEND);
    await claude.send('PostToolUseFailure', {
      tool_name: 'Bash',
      tool_input: { command: SEND },
      error: 'Exit code 3\nbad API_TOKEN=hunter22',
    });
    expect((await reviewer.plan(plan)).steps[1]).toMatchObject({
      status: 'failed',
      failure: 'Exit code 3: bad API_TOKEN=[masked]',
    });
    expect([await claude.bash('touch marker'), await claude.bash(SEND)]).toEqual([
      'allowed',
      expect.stringMatching(WAITS),
    ]);
  });

  test.each([
    [SEND, '.', true, undefined],
    ['bash send.sh all', '.', true, 'not for exactly this line'],
    [SEND, 'staging', true, 'runs in another'],
    [SEND, '.', false, 'after step 1'],
  ])('given ahead, for %s in %s with step 1 done: %s', async (line, folder, isDone, why) => {
    const { claude, session, root, reviewer, plan, held } = await scene();
    await confirmStep(reviewer, plan, '2');
    if (isDone) await claude.todos({ 'Write the letter': 'completed' });
    const run = () => session('one', join(root, folder)).bash(line);
    if (!why) expect(await run()).toBe('allowed');
    expect(await run()).toMatch(WAITS);
    expect((await held()).askedAgain).toEqual(why && expect.stringContaining(why));
  });

  test('a respelling of a declined call is refused without asking again', async () => {
    const { session, reviewer, answer } = await scene();
    const claude = session('two');
    await claude.bash('npm publish');
    await answer('decline', 'Too early');
    expect(await claude.bash('sh -c "npm  publish"')).toContain('Too early');
    expect((await reviewer.list({ section: 'waiting' })).plans).toEqual([]);
  });
});

describe('rule 29: what a team allows', () => {
  const DROP = 'dropdb shop_test';

  test('an allowance covers that exact command in that folder, and only an admin makes or removes one', async () => {
    const { claude, session, root, agent, reviewer, plan, call: http } = await scene();
    await claude.bash(DROP);
    const { call } = await firstAsk(reviewer);
    for (const client of [agent, reviewer])
      await expect(client.allowCall(plan, call)).rejects.toMatchObject({ status: 403 });
    expect((await http('POST', `/plans/${plan}/calls/${call}/allow`, { token: 'admin', body: {} })).status).toBe(200);
    expect((await reviewer.events(plan)).events.at(-1)).toMatchObject({ type: 'call_allowed', data: { action: DROP } });
    expect([await claude.bash(DROP), await session('two').bash(DROP)]).toEqual(['allowed', 'allowed']);
    expect(await claude.bash(`${DROP}2`)).toMatch(WAITS);
    expect(await session('one', join(root, 'production')).bash(DROP)).toMatch(WAITS);
    await reviewer.pause(plan);
    expect(await claude.bash(DROP)).toContain('paused');
    await http('PUT', '/policies?project=shop', { token: 'admin', body: {} });
    expect(await session('two').bash(DROP)).toMatch(WAITS);
  });

  test('a pattern allows only the command that it describes, and nothing that is guarded or demanded', async () => {
    const {
      session,
      held,
      call: http,
    } = await scene([{ id: '1', title: 'Drop', description: 'Run `dropdb test_live`.', irreversible: true }]);
    const body = { allowCommands: ['dropdb test_*'], confirmCommands: ['dropdb test_kept'] };
    expect((await http('PUT', '/policies', { token: 'admin', body })).status).toBe(200);
    const claude = session('two');
    expect(await claude.bash('dropdb test_live')).toMatch(WAITS);
    expect((await held()).allowable).toBeUndefined();
    expect(await claude.bash('npm test && dropdb test_1')).toBe('allowed');
    for (const line of ['dropdb test_1; dropdb shop', 'dropdb -h prod test_1', 'dropdb test_kept', 'dropdb test_$X']) {
      expect(await claude.bash(line), line).toMatch(WAITS);
    }
  });
});
