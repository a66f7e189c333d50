// What becomes of holds when the user interrupts, clears or forks, and when the server is another one.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder, testServer } from '../server/testing/test-server.ts';
import { claudeSession, confirmStep, firstAsk, hookOf } from './testing/hooked-agent.ts';

const TEXT = '## Plan: Tidy up\n\n### Steps\n\n1. List the files\n2. Sort the files\n';
const REFUSED = /^Planhold refused/;
const ESC = { source: 'user', reason: 'stop', via: 'terminal' };

async function scene(options = {}) {
  const server = await testServer(options);
  const session = (id, more = {}, settings = {}) => claudeSession(server.agent, id, more, settings);
  const claude = session('one', {}, { env: { CLAUDE_PID: '41' } });
  const inReview = async () => {
    await claude.use('ExitPlanMode', { plan: TEXT });
    return (await firstAsk(server.reviewer)).plan;
  };
  const waiting = async () => (await server.reviewer.list({ section: 'waiting' })).plans;
  return { ...server, session, claude, inReview, waiting };
}

describe('rule 27: the user at the terminal', () => {
  test('an interrupt and then a typed prompt withdraw an unanswered review; neither does alone', async () => {
    const { claude, reviewer, inReview, waiting } = await scene();
    const plan = await inReview();
    await claude.prompt();
    await claude.send('Interrupt', ESC);
    await claude.send('Stop', { session_crons: [{ prompt: 'tick' }] });
    await claude.prompt('tick');
    await claude.prompt('<task-notification>done</task-notification>');
    expect(await claude.bash('touch marker')).toMatch(REFUSED);
    expect((await claude.prompt()).additionalContext).toContain('is not approved');
    expect([await claude.bash('touch marker'), await waiting()]).toEqual(['allowed', []]);
    expect((await reviewer.events(plan)).events.at(-1)).toMatchObject({
      type: 'plan_cancelled',
      data: { withdrawn: true },
    });
  });

  test.each([
    [
      'requested changes',
      {},
      (reviewer, plan) => reviewer.review(plan, { revision: 1, decision: 'request_changes', comment: 'No' }),
    ],
    ['a pause', {}, (reviewer, plan) => reviewer.pause(plan)],
    ["the server's depth floor", { minDepth: 'deep' }, () => {}],
  ])('%s still hold after that', async (_, options, act) => {
    const { claude, reviewer, inReview } = await scene(options);
    await act(reviewer, await inReview());
    await claude.send('Interrupt', ESC);
    await claude.prompt();
    expect(await claude.bash('touch marker')).toMatch(REFUSED);
  });

  test('an interrupt withdraws the call that waits, and lapses a yes to it', async () => {
    const { claude, reviewer, waiting } = await scene();
    await claude.bash('npm publish');
    await claude.send('Interrupt', ESC);
    expect(await waiting()).toEqual([]);
    await claude.bash('npm publish');
    await confirmStep(reviewer, (await firstAsk(reviewer)).plan, '1');
    await claude.send('Interrupt', ESC);
    expect(await claude.bash('npm publish')).toContain('nobody has answered yet');
  });

  test('so does a hook that is killed while it waits', async () => {
    const { agent, reviewer, waiting } = await scene();
    const event = { type: 'call', tool: 'Bash', action: 'npm publish', command: 'npm publish', changes: true } as const;
    const killed = new AbortController();
    const asking = agent.gate({ agent: 'A', session: 's', event }, { wait: 20, signal: killed.signal }).catch(() => {});
    await firstAsk(reviewer);
    killed.abort();
    await asking;
    await expect.poll(waiting).toEqual([]);
  });

  test('a pause makes the next change wait, and Resume lets it go on', async () => {
    const { claude, reviewer } = await scene();
    const plan = await claude.submit(TEXT);
    await reviewer.pause(plan, 'Hold the heron');
    expect(await claude.bash('touch marker')).toMatch(/nobody has answered yet.*Hold the heron/s);
    const change = claude.bash('touch marker', 20);
    await new Promise((resolve) => setTimeout(resolve, 300));
    await reviewer.resume(plan);
    expect(await change).toBe('allowed');
  });

  test('the confirmation shows the folder, the branch, the last prompt and the last words, but a distant server gets no text', async () => {
    const { session, reviewer } = await scene();
    const cwd = temporaryFolder();
    mkdirSync(join(cwd, '.git'));
    writeFileSync(join(cwd, '.git/HEAD'), 'ref: refs/heads/fix/tags\n');
    const transcript_path = join(cwd, 'transcript.jsonl');
    writeFileSync(
      transcript_path,
      `${JSON.stringify({ type: 'assistant', message: { content: [{ type: 'text', text: 'Publishing now.' }] } })}\n{"cut`,
    );
    const heldIn = async (id, sendsCode) => {
      const claude = session(id, { cwd, transcript_path }, { sendsCode });
      await claude.prompt('Ship it with NPM_TOKEN=hunter22');
      const plan = /plans\/(\w+)/.exec(await claude.bash('npm publish'))![1]!;
      const { folder, branch, prompt, lastWords } = (await reviewer.events(plan)).events.at(-1).data.call;
      return [folder, branch, prompt, lastWords];
    };
    expect(await heldIn('near', true)).toEqual([cwd, 'fix/tags', 'Ship it with NPM_TOKEN=[masked]', 'Publishing now.']);
    expect(await heldIn('far', false)).toEqual([cwd, 'fix/tags', undefined, undefined]);
  });

  test('the notifying hook speaks only for a call that will wait, and holds nothing', async () => {
    const { agent, url, waiting } = await scene();
    const hook = hookOf('claude', agent, { onlyNotifies: true });
    const before = (command) =>
      hook({
        session_id: 's',
        cwd: '/shop',
        hook_event_name: 'PreToolUse',
        tool_name: 'Bash',
        tool_input: { command },
      });
    expect(await before('touch marker')).toBeUndefined();
    expect(await before('npm publish')).toEqual({
      terminalSequence: `\x1b]9;Claude Code waits for you in Planhold: ${url}/\x07`,
    });
    expect(await waiting()).toEqual([]);
  });
});

describe('leaving plan mode', () => {
  async function approveEdited(settings) {
    const { session, reviewer } = await scene();
    const planFilePath = join(temporaryFolder(), 'plan.md');
    writeFileSync(planFilePath, TEXT);
    const claude = session('one', { tool_name: 'ExitPlanMode', tool_input: { plan: TEXT, planFilePath } }, settings);
    const exit = claude.send('PreToolUse', {}, 20);
    const { plan } = await firstAsk(reviewer);
    await reviewer.edit(plan, {
      revision: 1,
      edit: { changed: [{ uid: 'uid-2', title: 'Weigh the files' }] },
      decision: 'approve',
      editMode: 'accept_edits',
    });
    return { claude, plan, planFilePath, reply: await exit };
  }

  test('with a handover, PermissionRequest gives the plan as approved and sets the mode', async () => {
    const { claude, plan, reply } = await approveEdited({ handsOver: true });
    expect(reply).toBeUndefined();
    expect((await claude.send('PermissionRequest', {})).decision).toMatchObject({
      behavior: 'allow',
      updatedInput: { plan: expect.stringContaining('Weigh the files') },
      updatedPermissions: [{ type: 'setMode', mode: 'acceptEdits' }],
    });
    const news = await claude.after('ExitPlanMode');
    expect(news).toContain(plan);
    expect(news).not.toContain('The plan as it now stands');
    expect(await claude.bash('touch marker')).toBe('allowed');
  });

  test('without one, PreToolUse allows it, and the plan file has the edit', async () => {
    const { reply, planFilePath } = await approveEdited({});
    expect(reply).toMatchObject({
      permissionDecision: 'allow',
      updatedInput: { plan: readFileSync(planFilePath, 'utf8') },
    });
    expect(reply.updatedInput.plan).toContain('Weigh the files');
  });
});

describe('rule 21: a hold follows the work', () => {
  test('through /clear, by the process or else by the folder, but not into a new start', async () => {
    const { session, inReview } = await scene();
    await inReview();
    expect(await session('two', {}, { env: { CLAUDE_PID: '41' } }).bash('touch marker')).toMatch(REFUSED);
    const [cleared, fresh] = [session('three'), session('four', {}, { env: { CLAUDE_PID: '41' } })];
    await cleared.send('SessionStart', { source: 'clear' });
    await fresh.send('SessionStart', { source: 'startup' });
    expect([await cleared.bash('touch marker'), await fresh.bash('touch marker')]).toEqual([
      expect.stringMatching(REFUSED),
      'allowed',
    ]);
  });

  test('through a fork, by its transcript', async () => {
    const { session, inReview } = await scene();
    await inReview();
    await session('other').prompt();
    const transcript_path = join(temporaryFolder(), 'fork.jsonl');
    const fork = session('fork', { transcript_path });
    await fork.send('SessionStart', { source: 'fork' });
    writeFileSync(transcript_path, '{"sessionId":"fork","session_id":"one"}\n');
    expect(await fork.bash('touch marker')).toMatch(REFUSED);
  });

  test('into a conversation that is told to implement the plan', async () => {
    const { session, reviewer, inReview } = await scene();
    await reviewer.review(await inReview(), { revision: 1, decision: 'reject', comment: 'Not this otter' });
    const [same, other] = [session('two'), session('three')];
    await same.prompt(
      `Implement the following plan:\n\n${TEXT}\nIf you need specific details from before exiting plan mode, read on.`,
    );
    await other.prompt('Implement the following plan:\n\n# Cook\n1. Boil the water');
    expect([await same.bash('touch marker'), await other.bash('touch marker')]).toEqual([
      expect.stringContaining('Not this otter'),
      'allowed',
    ]);
  });

  test("and holds a skill's inline shell", async () => {
    const { claude, inReview } = await scene();
    await inReview();
    expect(await claude.send('PreSkillShellCommand', { tool_input: { command: 'touch marker' } })).toMatchObject({
      hookEventName: 'PreSkillShellCommand',
      permissionDecision: 'deny',
    });
  });

  test('a sub-agent hears a note, and its parent still does', async () => {
    const { claude, session, reviewer, inReview } = await scene();
    await reviewer.review(await inReview(), { revision: 1, decision: 'approve', comment: 'Mind the walrus' });
    for (const who of [session('one', { agent_id: 'sub' }), claude]) {
      expect([await who.bash('touch marker'), await who.bash('touch marker')]).toEqual([
        expect.stringContaining('walrus'),
        'allowed',
      ]);
    }
  });

  test('long feedback comes in parts that fit, and no change passes before the last', async () => {
    const { claude, reviewer, inReview } = await scene();
    const plan = await inReview();
    for (let n = 0; n < 5; n += 1) await reviewer.comment(plan, { text: `Point ${n}: ${'words '.repeat(700)}` });
    await reviewer.review(plan, { revision: 1, decision: 'approve', comment: 'Mind the walrus' });
    const parts = [await claude.after('ExitPlanMode')];
    for (
      let answer = await claude.bash('touch marker');
      answer !== 'allowed' && parts.length < 9;
      answer = await claude.bash('touch marker')
    )
      parts.push(answer);
    expect(parts.map(({ length }) => length < 10_000)).toEqual([true, true, true]);
    expect(parts.join('').match(/Point \d|walrus/g)).toEqual([
      'Point 0',
      'Point 1',
      'Point 2',
      'Point 3',
      'Point 4',
      'walrus',
    ]);
  });
});

test('rule 28: another store refuses changes until the user has been told and has spoken', async () => {
  const memoryFolder = temporaryFolder();
  const [first, second] = [await testServer(), await testServer()];
  await claudeSession(first.agent, 'one', {}, { memoryFolder }).use('ExitPlanMode', { plan: TEXT });
  const claude = claudeSession(second.agent, 'one', {}, { memoryFolder });
  await claude.prompt();
  await claude.todos({ 'Go on': 'in_progress' });
  expect(await claude.bash('touch marker')).toContain('not the one that held this conversation');
  expect([await claude.bash('ls'), await claude.bash('touch marker')]).toEqual([
    'allowed',
    expect.stringMatching(REFUSED),
  ]);
  await claude.prompt();
  expect([await claude.bash('touch marker'), await claude.bash('touch marker')]).toEqual(['allowed', 'allowed']);
});

describe('events that Planhold does not know', () => {
  test.each(['claude', 'codex', 'gemini'])(
    '%s: one that informs is no error, and one that names a tool is refused',
    async (name) => {
      const hook = hookOf(name, (await testServer()).agent);
      expect(await hook({ session_id: 's', hook_event_name: 'Notification', message: 'Hello' })).toBeUndefined();
      expect(
        JSON.stringify(await hook({ session_id: 's', hook_event_name: 'BeforeMagic', tool_name: 'Bash' })),
      ).toContain('"deny"');
    },
  );

  test("Cursor's payload to Claude Code's hook is answered as Cursor's, unless Cursor has its own hook", async () => {
    const root = temporaryFolder();
    const hook = hookOf('claude', (await testServer()).agent, { env: { HOME: root } });
    const before = (command) =>
      hook({
        cursor_version: '2',
        conversation_id: 'c',
        workspace_roots: [root],
        hook_event_name: 'preToolUse',
        tool_name: 'Shell',
        tool_input: { command },
      });
    expect([await before('ls'), await before('npm publish')]).toEqual([
      {},
      expect.objectContaining({ permission: 'deny' }),
    ]);
    mkdirSync(join(root, '.cursor'));
    writeFileSync(join(root, '.cursor/hooks.json'), '{"hooks":{"preToolUse":[{"command":"planhold hook cursor"}]}}');
    expect(await before('npm publish')).toEqual({});
  });
});
