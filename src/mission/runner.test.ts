import { expect, test, vi } from 'vitest';
import { planFile, testServer } from '../server/testing/test-server.ts';
import { Refusal, runMission } from './index.ts';

const CUPS = ['red cup', 'blue cup', 'green cup'];

/** A world in which an action makes its condition true, unless `act` says otherwise by returning false. */
async function setUp(act: any = () => {}, more = {}) {
  const server = await testServer();
  const acted: string[] = [];
  const facts = new Set<string>();
  const world = {
    listObjects: () => CUPS,
    async act(subtask, signal) {
      acted.push(subtask.action);
      if ((await act(subtask, { signal, facts })) !== false) facts.add(subtask.condition);
    },
    check: ({ condition }) => ({ holds: facts.has(condition), evidence: 'Seen by the camera' }),
    ...more,
  };
  const run = (what, options = {}) =>
    runMission(typeof what === 'string' ? { goal: what } : what, {
      client: server.agent,
      world,
      waitSeconds: 0,
      ...options,
    });
  const plan = async () => server.agent.plan((await server.agent.list()).plans[0]!.id);
  const asks = async () => (await server.agent.list()).plans[0]?.asks ?? [];
  const confirm = async (name) => {
    const { id, steps } = await plan();
    const { fingerprint } = steps.find((step) => step.id === name)!;
    await server.reviewer.confirm(id, name, { fingerprint, decision: 'confirm' });
  };
  return { ...server, acted, facts, run, plan, asks, confirm };
}

test('independent steps run side by side up to the limit, and each records its evidence', async () => {
  const { promise: together, resolve } = deferred();
  let [running, most] = [0, 0];
  const { run, plan, acted } = await setUp(
    async () => {
      most = Math.max(most, ++running);
      if (running === 2) resolve();
      await together;
      running -= 1;
    },
    { progress: () => 1 },
  );
  expect(await run('Wash all the cups, then close the tap', { jobs: 2 })).toMatchObject({ outcome: 'completed' });
  expect([most, acted.length, acted.at(-1)]).toEqual([2, 4, 'Close the tap']);
  expect((await plan()).steps[1]!.evidence).toBe(
    'Checked "the red cup is washed": it holds. Seen by the camera. Progress: 100%.',
  );
});

function deferred() {
  let resolve;
  return { promise: new Promise((done) => (resolve = done)), resolve };
}

test('it retries, substitutes, hands off, and goes on when the reviewer answers', async () => {
  let isJammed = true;
  const { run, acted, reviewer, asks } = await setUp(({ action }) => !(isJammed && action.includes('drawer')), {
    substitute: () => 'Wiggle the drawer',
  });
  const goal = 'Wash the red cup, open the drawer, then close the tap';
  const { id, outcome, message } = await run(goal);
  expect(outcome).toBe('waiting');
  expect(message).toMatch(/step 2b \("Wiggle the drawer"\).*failed 3 times.*"the drawer is open": it does not hold/);
  expect(acted).toEqual(['Wash the red cup', 'Open the drawer', 'Open the drawer', 'Wiggle the drawer']);
  expect(await asks()).toMatchObject([{ kind: 'blocked', step: '2b' }]);
  const resumed = run(goal, { waitSeconds: undefined });
  isJammed = false;
  await reviewer.resume(id);
  expect(await resumed).toMatchObject({ id, outcome: 'completed' });
  expect(acted.slice(4)).toEqual(['Wiggle the drawer', 'Close the tap']);
});

test('a vague substitute is never run', async () => {
  const { run, acted } = await setUp(() => false, { substitute: () => 'Open the remaining drawers' });
  expect((await run('Open the drawer')).message).toContain('Handing off');
  expect(acted).toEqual(Array(3).fill('Open the drawer'));
});

test('it hands off at max_steps', async () => {
  const { run, acted } = await setUp();
  expect((await run('Wash the cups', { maxSteps: 2 })).message).toMatch(/green cup.*limit of 2 steps/);
  expect(acted).toHaveLength(2);
});

test('a refusal is recorded and final, across restarts, and other steps go on', async () => {
  const refuse = ({ object }) => object === 'red cup' && Promise.reject(new Refusal('Too hot'));
  const { run, acted, plan, asks, reviewer } = await setUp((subtask) => refuse(subtask) || true, {
    substitute: () => 'Force it',
  });
  const { id } = await run('Wash the cups');
  await reviewer.answer(id, (await asks())[0]!.question!, 'Do it anyway');
  expect(await run({ plan: id })).toMatchObject({ outcome: 'waiting', message: expect.stringContaining('Too hot') });
  expect(acted).toEqual(CUPS.map((cup) => `Wash the ${cup}`));
  expect((await plan()).steps[1]!.failure).toBe('The executor refused: Too hot.');
  await reviewer.skip(id, '1.1', 'Leave it');
  expect((await run({ plan: id })).outcome).toBe('completed');
});

/** The first action on the blue cup stops the runner, before or after it has had its effect. */
async function stoppedMidStep(hadEffect) {
  const stop = new AbortController();
  const scene = await setUp(({ action, condition }, { facts }) => {
    if (!action.includes('blue') || stop.signal.aborted) return;
    if (hadEffect) facts.add(condition);
    stop.abort();
    return new Promise(() => {});
  });
  return { ...scene, runUntilStopped: (goal) => expect(scene.run(goal, { signal: stop.signal })).rejects.toThrow() };
}

test.each([
  [true, 3],
  [false, 4],
])('a step caught in flight is checked first (it had its effect: %s)', async (hadEffect, actions) => {
  const { run, runUntilStopped, acted } = await stoppedMidStep(hadEffect);
  await runUntilStopped('Wash the cups');
  expect((await run('Wash the cups')).outcome).toBe('completed');
  expect(acted).toHaveLength(actions);
});

test('an irreversible step waits for approval and confirmation, and caught in flight goes to a person', async () => {
  const { run, runUntilStopped, acted, reviewer, confirm, asks } = await stoppedMidStep(true);
  const goal = 'Destroy the blue cup';
  const { id, message } = await run(goal);
  expect(message).toContain('in review');
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  expect((await run(goal)).message).toContain('waits for a confirmation');
  expect(acted).toEqual([]);
  await confirm('1');
  await runUntilStopped(goal);
  expect(await run(goal)).toMatchObject({ outcome: 'waiting', message: expect.stringContaining('it holds') });
  await reviewer.answer(id, (await asks())[0]!.question!, 'It is gone');
  expect((await run(goal)).outcome).toBe('completed');
  expect(acted).toHaveLength(1);
});

test('a declined step is not asked for again', async () => {
  const { run, agent, reviewer, plan, acted } = await setUp();
  const { id } = await agent.submit(JSON.stringify({ steps: [{ title: 'Melt the mug', irreversible: true }] }));
  await run({ plan: id });
  await reviewer.confirm(id, '1', {
    fingerprint: (await plan()).steps[0]!.fingerprint,
    decision: 'decline',
    comment: 'No',
  });
  expect((await run({ plan: id })).outcome).toBe('declined');
  expect(acted).toEqual([]);
});

test("a stored plan's sets are filled before anything runs, and a vague one stops it", async () => {
  const { run, agent, acted } = await setUp();
  const stored = async (...steps) => ({ plan: (await agent.submit(JSON.stringify({ steps }))).id });
  await expect(run(await stored('Open the tap', 'Wash the remaining items'))).rejects.toThrow('is not run');
  expect(acted).toEqual([]);
  expect((await run(await stored('Wash the red cup', 'Wash all the cups', 'Run the tests'))).outcome).toBe('completed');
  expect(acted).toEqual(['Wash the red cup', ...CUPS.map((cup) => `Wash the ${cup}`), 'Run the tests']);
});

test('while it awaits a confirmation it makes one waiting call, which the answer ends', async () => {
  const { run, agent, asks, confirm, acted } = await setUp();
  const next = vi.spyOn(agent, 'next');
  const { id } = await agent.submit(planFile([{ title: 'Close the tap', doneWhen: 'it is shut', irreversible: true }]));
  const result = run({ plan: id }, { waitSeconds: undefined });
  await vi.waitFor(
    () => expect(next.mock.lastCall?.[1]).toMatchObject({ wait: 55, after: expect.any(Number) }),
    10_000,
  );
  expect(await asks()).toHaveLength(1);
  expect(next.mock.settledResults.at(-1)?.type).toBe('incomplete');
  await confirm('1');
  expect([(await result).outcome, acted]).toEqual(['completed', ['Close the tap']]);
});
