import { describe, expect, test } from 'vitest';
import { planFile, testServer } from '../server/testing/test-server.ts';
import { HOOKED_AGENTS } from './run-hook.ts';
import { SETUPS } from './setups.ts';
import { claudeSession, confirmStep, firstAsk, hookOf } from './testing/hooked-agent.ts';

const TEXT = '## Plan: Tidy up\n\n### Steps\n\n1. List the files\n2. Sort the files\n';
const STEPS = [
  { id: '1', title: 'Test the shop', description: 'Run `npm test`.', dependsOn: [] },
  {
    id: '2',
    title: 'Ship it',
    description: 'After `npm test`, run `./ship.sh now`.',
    dependsOn: ['1'],
    irreversible: true,
  },
];
const REFUSED = /^Planhold refused/;
const DENIAL = /"deny"|"allowed":false/;

async function scene(policy?, options = {}) {
  const server = await testServer({
    tokens: { agent: ['agent-test-token'], reviewer: 'reviewer-test-token', admin: 'admin' },
    ...options,
  });
  if (policy) expect((await server.call('PUT', '/policies', { token: 'admin', body: policy })).status).toBe(200);
  const statuses = async (id) => (await server.reviewer.plan(id)).steps.map(({ status }) => status).join(' ');
  return { ...server, statuses, claude: claudeSession(server.agent) };
}

describe('rule 21: holds', () => {
  test('an agent whose finished plan was deleted goes on', async () => {
    const { claude, call } = await scene();
    const id = await claude.submit(TEXT);
    await call('POST', `/plans/${id}/cancel`);
    expect((await call('DELETE', `/plans/${id}`, { token: 'admin' })).status).toBe(200);
    expect(await claude.bash('make')).toBe('allowed');
  });

  test('a held agent reads, revises and talks, and its neighbour is not held', async () => {
    const { claude, agent, reviewer } = await scene();
    expect(await claude.use('ExitPlanMode', { plan: TEXT })).toContain('nobody has answered yet');
    expect(await reviewer.plan((await firstAsk(reviewer)).plan)).toMatchObject({
      enforcedBy: 'Claude Code',
      project: 'shop',
    });
    expect(await claude.bash('touch marker')).toMatch(REFUSED);
    expect(await claude.use('Write', { file_path: '/me/.claude/plans/../../a.md' })).toMatch(REFUSED);
    expect(await claude.use('mcp__other__send', {})).toMatch(REFUSED);
    expect(await claudeSession(agent, 'one', { agent_id: 'sub' }).bash('touch marker')).toMatch(REFUSED);
    expect([
      await claude.bash('git status'),
      await claude.use('Read', { file_path: 'a' }),
      await claude.use('Write', { file_path: '/me/.claude/plans/a.md' }),
      await claude.use('mcp__plugin_planhold_planhold__revise_plan', {}),
      await claudeSession(agent, 'two').bash('touch marker'),
    ]).toEqual(Array(5).fill('allowed'));
  });

  test('comments, and then the edited plan, reach the model before it changes anything', async () => {
    const { claude, reviewer } = await scene();
    const first = claude.use('ExitPlanMode', { plan: TEXT }, 20);
    const { plan } = await firstAsk(reviewer);
    await reviewer.review(plan, { revision: 1, decision: 'request_changes', comment: 'Count them too' });
    expect(await first).toContain('Count them too');
    const second = claude.use('ExitPlanMode', { plan: `${TEXT}3. Count the files\n` }, 20);
    expect(await firstAsk(reviewer)).toMatchObject({ plan, text: 'Review revision 2' });
    await reviewer.revise(plan, `${TEXT}3. Count the files\n4. Weigh the files\n`);
    await reviewer.review(plan, { revision: 3, decision: 'approve', comment: 'Be quick' });
    expect(await second).toBe('allowed');
    expect(await claude.bash('touch marker')).toMatch(/Read this first.*Be quick.*4\. Weigh the files/s);
    expect([await claude.bash('touch marker'), await claude.after('Read')]).toEqual(['allowed', undefined]);
  });

  test('a cancelled plan lets go at the next prompt, and the next plan starts in review', async () => {
    const { claude, reviewer } = await scene();
    await reviewer.cancel(await claude.submit(TEXT), 'Wrong folder');
    expect(await claude.bash('touch marker')).toContain('Wrong folder');
    await claude.prompt();
    expect(await claude.bash('touch marker')).toBe('allowed');
    expect((await reviewer.plan(await claude.submit(TEXT))).status).toBe('in_review');
  });

  test('a plan that was rejected while "planhold review" waited holds the agent afterwards', async () => {
    const { claude, agent, reviewer } = await scene();
    const { id, url } = await agent.submit(TEXT, { depth: 'deep' });
    await reviewer.review(id, { revision: 1, decision: 'reject' });
    await claude.after('Bash', { command: 'planhold review plan.md' }, { stderr: url });
    expect(await claude.bash('touch marker')).toContain('was rejected');
  });

  test('neither a prompt, a new plan nor an older one is a way out of a pause', async () => {
    const { claude, agent, reviewer } = await scene();
    const older = await agent.submit(TEXT);
    await reviewer.pause(await claude.submit(TEXT));
    await claude.prompt();
    await claude.after('mcp__planhold__wait_for_reviewer', { plan_id: older.id });
    expect(await claude.bash('touch marker')).toContain('paused');
    await claude.submit(TEXT);
    expect(await claude.bash('touch marker')).toContain('awaits review');
  });

  test('ten agents, answered in a shuffled order, each get their own answer', async () => {
    const { agent, reviewer } = await scene();
    const answers = Array.from({ length: 10 }, async (_, n) => {
      const claude = claudeSession(agent, `session ${n}`);
      const verdict = await claude.use('ExitPlanMode', { plan: TEXT.replace('Tidy up', `Job ${n}`) }, 30);
      return verdict === 'allowed' ? `yes ${await claude.after('ExitPlanMode')}` : `no ${verdict}`;
    });
    await expect
      .poll(async () => (await reviewer.list({ section: 'waiting' })).plans.length, { timeout: 20_000 })
      .toBe(10);
    // Ids are random.
    for (const { id, title } of (await reviewer.list()).plans.toSorted((a, b) => a.id.localeCompare(b.id))) {
      const n = Number(title.at(-1));
      await reviewer.review(id, { revision: 1, decision: n % 2 ? 'reject' : 'approve', comment: `Note ${n}` });
    }
    const heard = (await Promise.all(answers)).map((text) => `${text.split(' ')[0]} ${text.match(/Note \d/g)}`);
    expect(heard).toEqual(answers.map((_, n) => `${n % 2 ? 'no' : 'yes'} Note ${n}`));
  });

  test.each(HOOKED_AGENTS)(
    '%s is refused on bad input and with no server, and otherwise granted nothing',
    async (name) => {
      const { agent, stop } = await scene();
      const hook = async (payload) => JSON.stringify(await hookOf(name, agent)(payload)) ?? '';
      const call = (command) => ({ session_id: 's', conversation_id: 's', ...SETUPS[name].probe(command) });
      expect(await hook(call('touch marker'))).toMatch(/^(|\{\}|\{"allowed":true.*)$/);
      for (const payload of [
        '',
        '{"tool',
        'null',
        call(undefined),
        SETUPS[name].probe('touch marker'),
        call('ls && git push -f'),
      ]) {
        expect(await hook(payload)).toMatch(DENIAL);
      }
      await stop();
      expect(await hook(call('touch marker'))).toMatch(DENIAL);
      expect(await hook(call('ls'))).not.toMatch(DENIAL);
    },
  );
});

describe('rule 22: confirmations', () => {
  test('the command of an irreversible step is confirmed as that step, and runs once', async () => {
    const { claude, reviewer, statuses } = await scene();
    const plan = await claude.submit(planFile(STEPS));
    await claude.todos({ 'Test the shop': 'completed' });
    expect(await claude.bash('npm test')).toBe('allowed');
    const shipping = claude.bash('./ship.sh now', 20);
    expect(await firstAsk(reviewer)).toMatchObject({ step: '2' });
    await confirmStep(reviewer, plan, '2');
    expect([await shipping, await statuses(plan)]).toEqual(['allowed', 'completed in_progress']);
    expect(await claude.bash('./ship.sh now')).toContain('Irreversible step 2 is in progress');
    expect(await claude.bash('touch marker')).toMatch(REFUSED);
    expect(await claude.bash('cat ship.log')).toBe('allowed');
  });

  test('a step that was started with its action is not confirmed a second time', async () => {
    const { claude, agent, reviewer } = await scene();
    const plan = await claude.submit(planFile([{ ...STEPS[1], dependsOn: [] }]));
    await agent.start(plan, '2', { action: 'npm publish' }).catch(() => {});
    await confirmStep(reviewer, plan, '2');
    await agent.start(plan, '2', { action: 'npm publish' });
    expect(await claude.bash('npm publish --tag next')).toMatch(REFUSED);
    expect(await claude.bash('npm publish')).toBe('allowed');
    expect(await claude.bash('npm publish')).toMatch(REFUSED);
  });

  test('a harmless-looking call waits once its step is announced, and a decline stands', async () => {
    const { claude, reviewer } = await scene();
    const plan = await claude.submit(planFile(STEPS));
    await claude.todos({ 'Test the shop': 'completed', '2. Ship it': 'in_progress' });
    const going = claude.bash('make go', 20);
    await firstAsk(reviewer);
    await confirmStep(reviewer, plan, '2', 'decline', 'Not on a Friday');
    expect(await going).toContain('Not on a Friday');
    expect(await claude.bash('make go')).toContain('Not on a Friday');
  });

  test('an unplanned call is no revision, only a reviewer confirms it, and it is used once', async () => {
    const { claude, agent, reviewer } = await scene();
    const plan = await claude.submit(TEXT);
    const command = 'npm test && git push --force';
    await claude.bash(command);
    const { call, text } = await firstAsk(reviewer);
    expect([text, (await reviewer.plan(plan)).revision]).toEqual([`Confirm an unplanned call: ${command}`, 1]);
    await expect(agent.confirmCall(plan, call, { decision: 'confirm' })).rejects.toMatchObject({ status: 403 });
    await reviewer.confirmCall(plan, call, { decision: 'confirm' });
    expect(await claude.bash(`${command} origin`)).toMatch(REFUSED);
    expect(
      (await Promise.all([claude.bash(command), claude.bash(command)])).filter((one) => one === 'allowed'),
    ).toHaveLength(1);
  });

  test('wrapping a command in "planhold run" of another plan does not spare it', async () => {
    const { claude } = await scene();
    expect(await claude.bash('planhold run pother 1 -- git push --force')).toMatch(REFUSED);
  });

  test('with no plan, a decline stands until the user speaks, and a depth floor adds no review', async () => {
    const { claude, reviewer } = await scene(undefined, { minDepth: 'deep' });
    await claude.bash('npm publish');
    const { plan, text } = await firstAsk(reviewer);
    expect(text).toBe('Confirm an unplanned call: npm publish');
    await confirmStep(reviewer, plan, '1', 'decline', 'Too early');
    expect(await claude.bash('npm publish')).toContain('Too early');
    expect(await claude.bash('touch marker')).toBe('allowed');
    await claude.prompt();
    expect(await claude.bash('npm publish')).toContain('nobody has answered yet');
  });

  test("a policy's tools, second reviewer and deadline bind unplanned calls", async () => {
    const { claude, reviewer, call: http } = await scene({ confirmTools: ['send_mail'], twoReviewers: true });
    const plan = await claude.submit(TEXT);
    const send = (wait?) => claude.use('mcp__post__send_mail', { to: 'all' }, wait);
    expect(await send()).toContain('The policy');
    const { call } = await firstAsk(reviewer);
    await reviewer.confirmCall(plan, call, { decision: 'confirm' });
    await expect(reviewer.confirmCall(plan, call, { decision: 'confirm' })).rejects.toMatchObject({
      code: 'second_reviewer_needed',
    });
    expect(await send()).toMatch(REFUSED);
    await http('POST', `/plans/${plan}/calls/${call}/confirm`, { token: 'admin', body: { decision: 'confirm' } });
    expect(await send()).toBe('allowed');
    await http('PUT', '/policies', { token: 'admin', body: { confirmTools: ['send_mail'], deadlineMinutes: 0.005 } });
    expect(await send(20)).toContain('within the deadline');
  });
});

describe('rule 23: to-dos', () => {
  test('they move a plan from elsewhere without rewriting it, and calls are noted with secrets masked', async () => {
    const { claude, reviewer, statuses } = await scene();
    const plan = await claude.submit(TEXT);
    await claude.todos({ 'list the files.': 'completed', 'Sort the files': 'in_progress', 'Make tea': 'pending' });
    await claude.bash('API_TOKEN=hunter22 ./sort.sh');
    expect([await statuses(plan), (await reviewer.plan(plan)).revision]).toEqual(['completed in_progress', 1]);
    expect((await reviewer.events(plan)).events.at(-1)).toMatchObject({
      type: 'tool_used',
      data: { summary: 'API_TOKEN=[masked] ./sort.sh' },
    });
  });

  test('with no other plan the list is the plan, and completing it lets the agent go', async () => {
    const { claude, reviewer, statuses } = await scene();
    await claude.after(
      'TaskCreate',
      { subject: 'Wash up', description: 'All of it' },
      { task: { id: '1', subject: 'Wash up' } },
    );
    await claude.after('TaskCreate', { subject: 'Dry up' }, { task: { id: '2', subject: 'Dry up' } });
    await claude.after('TaskUpdate', { taskId: '1', status: 'in_progress' });
    const { plans } = await reviewer.list();
    expect([plans.length, await statuses(plans[0].id)]).toEqual([1, 'in_progress pending']);
    for (const taskId of ['1', '2']) await claude.after('TaskUpdate', { taskId, status: 'completed' });
    expect((await reviewer.list()).plans.map(({ status }) => status)).toEqual(['completed']);
    expect(await claude.bash('touch marker')).toBe('allowed');
  });
});
