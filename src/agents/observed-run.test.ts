// An agent that reports nothing, through the hook and against a real server.
import { describe, expect, test, vi } from 'vitest';
import { temporaryFolder, testServer } from '../server/testing/test-server.ts';
import { silentAgent, TAGS_PLAN } from './testing/silent-agent.ts';

async function approved(settings = {}, text = TAGS_PLAN) {
  const server = await testServer();
  const { agent, reviewer } = server;
  const root = temporaryFolder();
  const claude = silentAgent(agent, root, temporaryFolder(), settings);
  await claude.propose(text);
  const [{ id }] = (await reviewer.list()).plans;
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  await claude.propose(text);
  const calls = async (filters?) => (await reviewer.activity(id, filters)).calls;
  const plan = async () => {
    await calls();
    return reviewer.plan(id);
  };
  const summary = async () => (await plan()) && (await reviewer.list()).plans.find((one) => one.id === id);
  return { ...server, root, claude, id, calls, plan, summary };
}

describe('rule 30: what is seen', () => {
  test('each call is recorded with its step, and no status changes', async () => {
    const { claude, calls, plan, reviewer, id } = await approved();
    await claude.read('src/store.js');
    await claude.edit('src/store.js');
    await claude.bash("sed -i 's/a/b/' src/routes.js");
    await claude.bash('npm run lint', 'Exit code 2\nAPI_KEY=sk-live-0123456789abcdef0123 is unused');
    const all = await calls();
    expect(
      all.map(({ callId, summary, paths, outcome, exitCode }) => [callId, summary, paths, outcome, exitCode]),
    ).toEqual([
      ['call-1', 'src/store.js', ['src/store.js'], 'ok', null],
      ['call-2', 'src/store.js', ['src/store.js'], 'ok', null],
      ['call-3', "sed -i 's/a/b/' src/routes.js", expect.any(Array), 'ok', 0],
      ['call-4', 'npm run lint', [], 'failed', 2],
    ]);
    expect([all[1].step, all[1].basis, all[2].step, all[3].durationMs]).toEqual(['1', 'inferred', '2', 2400]);
    expect([all[3].error.includes('is unused'), all[3].error.includes('sk-live-0123')]).toEqual([true, false]);
    const { steps, agentState } = await plan();
    expect([agentState, steps.map(({ status }) => status), steps[2].observed]).toEqual([
      'working',
      ['pending', 'pending', 'pending'],
      null,
    ]);
    expect(steps[0].observed).toMatchObject({ calls: 1, current: false });

    const moved = await reviewer.moveCall(id, all[1].seq, '3');
    expect([moved.steps[0].observed, moved.steps[2].observed?.calls]).toEqual([null, 1]);
    expect(await calls({ step: '3' })).toMatchObject([{ callId: 'call-2', basis: 'reviewer' }]);
  });

  test('a server on another machine gets no prompt, output or edited text', async () => {
    const { claude, reviewer, id, plan } = await approved({ sendsCode: false });
    await claude.prompt('Mind the walrus');
    await claude.edit('src/store.js', 'const theWalrus = 1');
    await claude.bash('npm test', 'Exit code 1\nthe walrus failed');
    await claude.stop('The walrus is done');
    const stored = JSON.stringify([await plan(), await reviewer.activity(id), await reviewer.events(id)]);
    expect([stored.includes('npm test'), /walrus/i.test(stored)]).toEqual([true, false]);
  });

  test('reports that did not reach the server show as a gap', async () => {
    const { claude, reviewer, id } = await approved();
    const connect = () => Promise.reject(new Error('no server'));
    expect(await claude.send('PreToolUse', { tool_name: 'Read', tool_input: { file_path: 'a' } }, { connect })).toBe(
      '',
    );
    await claude.read('b');
    await claude.read('c');
    expect((await reviewer.activity(id)).notes).toMatchObject([
      { kind: 'gap', text: expect.stringContaining('1 report') },
    ]);
  });

  test('a check passes, goes stale, is hidden by a pipe, and stays failed', async () => {
    const { claude, plan, reviewer, id } = await approved();
    const seen: string[] = [];
    for (const act of [
      () => claude.bash('npm test -- store'),
      () => claude.bash('npm run test'),
      () => claude.edit('src/store.js'),
      () => claude.bash('npm test 2>&1 | tail -5'),
      () => claude.bash('npm test || true'),
      () => claude.bash('cd . && npm test', 'Exit code 1'),
      () => claude.edit('src/store.js'),
    ]) {
      await act();
      seen.push((await plan()).checks[0].state);
    }
    expect(seen).toEqual(['not_run', 'passed', 'stale', 'unclear', 'unclear', 'failed', 'failed']);
    await expect(reviewer.tickCheck(id, 0, 'passed')).rejects.toThrow('has a command');
    expect((await reviewer.tickCheck(id, 1, 'passed')).checks[1].state).toBe('passed');
  });

  test('Mark failed, Skip and a comment reach the model at its next call, a read included', async () => {
    const { claude, reviewer, id } = await approved();
    await claude.edit('src/store.js');
    await reviewer.fail(id, '1', { reason: 'Not this otter' });
    expect(await claude.read('src/store.js')).toContain('Not this otter');
    await claude.edit('src/routes.js');
    await reviewer.skip(id, '2', 'Not this heron');
    expect(await claude.edit('README.md')).toContain('Not this heron');
    await reviewer.comment(id, { step: '3', text: 'Mind the newt' });
    expect(await claude.bash('ls')).toContain('Mind the newt');
  });
});

describe('rule 31: the end of a run', () => {
  test('Accept completes what was worked on and cancels the rest, but not while a call runs', async () => {
    const { claude, reviewer, id, plan, summary } = await approved();
    const end = await claude.begin('Edit', { file_path: 'src/store.js' });
    await expect(reviewer.accept(id)).rejects.toMatchObject({ status: 409 });
    await end();
    await claude.stop('Tags are stored.');
    expect(await plan()).toMatchObject({ status: 'active', agentState: 'idle', closingMessage: 'Tags are stored.' });
    expect(await summary()).toMatchObject({ check: 'due', workedOn: 1, asks: [], section: 'running' });
    await reviewer.pause(id);
    await expect(reviewer.accept(id)).rejects.toMatchObject({ status: 409 });
    await reviewer.resume(id);
    const { status, steps } = await reviewer.accept(id);
    expect([status, ...steps.map((step) => step.status)]).toEqual(['completed', 'completed', 'cancelled', 'cancelled']);
  });

  test('an irreversible step that did not run stays guarded after Accept', async () => {
    const text = TAGS_PLAN.replace(
      '\n## Verification',
      '4. **Announce it.** Run `./send.sh all`.\n- Risk: irreversible\n\n## Verification',
    );
    const { claude, reviewer, id } = await approved({}, text);
    await claude.edit('src/store.js');
    await claude.stop();
    expect((await reviewer.accept(id)).steps[3].status).toBe('cancelled');
    expect(
      await claude.send('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'bash send.sh all' } }),
    ).toContain('"deny"');
  });

  test('Send back wakes the one waiter, and a prompt ends a waiter with nothing', async () => {
    const { claude, reviewer, id } = await approved();
    await claude.edit('src/store.js');
    await claude.stop();
    const first = claude.idle();
    await new Promise((resolve) => setTimeout(resolve, 300));
    const second = claude.idle();
    await new Promise((resolve) => setTimeout(resolve, 300));
    await reviewer.sendBack(id, 'The filter is missing');
    expect(await first).toBe('');
    expect(await second).toContain('The filter is missing');
    const third = claude.idle();
    await new Promise((resolve) => setTimeout(resolve, 300));
    await claude.prompt('Go on');
    expect(await third).toBe('');
  });

  test('a run whose conversation has ended is set aside as not checked, and can still be accepted', async () => {
    const { claude, reviewer, id, plan, summary } = await approved();
    await claude.edit('src/store.js');
    await claude.stop();
    await claude.send('SessionEnd', { reason: 'prompt_input_exit' });
    expect(await summary()).toMatchObject({ check: 'not_checked', section: 'finished', status: 'active' });
    expect((await plan()).agentState).toBe('ended');
    expect((await reviewer.accept(id)).status).toBe('completed');
  });

  test('a run that has been silent for a day is set aside', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 25 * 3_600_000, shouldAdvanceTime: true });
    const { claude, summary, stop, data } = await approved();
    await claude.edit('src/store.js');
    expect((await summary()).section).toBe('running');
    vi.useRealTimers();
    await stop();
    const { reviewer } = await testServer({ data });
    const finished = async () => (await reviewer.list({ section: 'finished' })).plans;
    await expect.poll(finished, { timeout: 15_000 }).toMatchObject([{ check: 'not_checked', status: 'active' }]);
  });
});
