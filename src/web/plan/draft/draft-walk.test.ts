// Two tabs of one reviewer against a real server. Only the browser's globals are stood in for.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { foldAll } from '../../../plan/events/fold.ts';
import { step } from '../../../plan/testing/scene.ts';
import { planFile, testServer } from '../../../server/testing/test-server.ts';
import { SourceText } from '../editor/source/source-text.ts';
import { EditSession } from './edit-session.ts';

const browser = vi.hoisted(() => ({ client: null as any, loses: 'nothing', storage: new Map() }));
vi.mock('../../session/session.ts', () => ({
  useSession: { getState: () => ({ session: { actor: { id: 'me' } } }) },
  async callServer(call) {
    const { loses } = browser;
    const answer = loses === 'requests' ? undefined : await call(browser.client);
    if (loses !== 'nothing') throw new Error('No answer');
    return answer;
  },
}));
vi.mock('../../session/storage.ts', () => ({
  storageKey: (name) => name,
  storedNames: (prefix) => [...browser.storage.keys()].filter((name) => name.startsWith(prefix)),
  readStored: (name) => JSON.parse(browser.storage.get(name) ?? 'null'),
  writeStored: (name, value) =>
    value ? browser.storage.set(name, JSON.stringify(value)) : browser.storage.delete(name),
}));
// Nothing happens on a timer or a message, so that a seed always gives the same walk.
vi.stubGlobal('window', { setTimeout() {} });
vi.stubGlobal('addEventListener', () => {});
vi.stubGlobal(
  'BroadcastChannel',
  class {
    addEventListener() {}
    postMessage() {}
  },
);

const STEPS = [step('1'), step('2', '1'), step('3', '2', { irreversible: true })];
const FAULT = '\n   - Depends on: step 99';

async function twoTabs({ agent, reviewer }, steps: object[] = STEPS, more = {}) {
  Object.assign(browser, { client: reviewer, loses: 'nothing', storage: new Map() });
  const { id } = await agent.submit(JSON.stringify({ ...JSON.parse(planFile(steps)), depth: 'deep', ...more }));
  const saved = async () => foldAll((await reviewer.events(id)).events);
  const open = async () => new EditSession(await saved(), await reviewer.draft(id));
  const tabs: any[] = [await open(), await open()];
  async function sync(tab, loses = 'nothing') {
    browser.loses = loses;
    tab.sync.pull();
    await tab.sync.flush();
    browser.loses = 'nothing';
  }
  async function revise(next) {
    await agent.revise(id, planFile(next));
    const state = await saved();
    for (const tab of tabs) tab.follow(state);
  }
  return { id, tabs, open, saved, sync, revise };
}

const rename = (tab, uid, value) => {
  tab.type({ uid, field: 'title', value });
  tab.leaveField();
};
const titles = (tab) => tab.plan.steps.map(({ title }) => title);

test('a discard in one tab holds in the other, even if either is behind', async () => {
  const { tabs, sync } = await twoTabs(await testServer());
  const [one, other] = tabs;
  rename(one, 'uid-1', 'Discarded');
  await sync(one).then(() => sync(other));
  one.discard();
  await sync(one);
  rename(other, 'uid-2', 'Kept');
  await sync(other).then(() => sync(one));
  expect(tabs.map(titles)).toEqual([0, 1].map(() => ['Do 1', 'Kept', 'Do 3']));

  rename(other, 'uid-3', 'Unseen');
  await sync(other);
  one.discard();
  await sync(one).then(() => sync(other));
  expect(tabs.map(({ now }) => now.hasEdits)).toEqual([false, false]);
  one.undo();
  expect(titles(one)).toEqual(['Do 1', 'Kept', 'Unseen']);
});

test('source text with an error stays through other edits, is undone like them, and applies once mended', async () => {
  const [tab] = (await twoTabs(await testServer())).tabs;
  const source = new SourceText(tab);
  const faulty = source.write().replace('2. Do 2', `2. Typed${FAULT}`);
  source.read(faulty, 1);
  rename(tab, 'uid-1', 'On the card');
  for (const move of ['undo', 'undo']) tab[move]();
  expect(tab.now.hasEdits).toBe(false);
  for (const move of ['redo', 'redo']) tab[move]();

  const reopened = new SourceText(tab);
  expect(reopened.write()).toBe(faulty);
  reopened.read(faulty.replace(FAULT, ''), 1);
  expect([titles(tab), tab.now.draft.source]).toEqual([['On the card', 'Typed', 'Do 3'], null]);
});

test('a flag follows its step to a new number', async () => {
  const flags = [{ kind: 'irreversible', text: 'Step 3 is irreversible', step: '3' }];
  const [tab] = (await twoTabs(await testServer(), STEPS, { flags })).tabs;
  const source = new SourceText(tab);
  const taken = source.read(source.write().replace('3. Do 3', '3. Look again\n4. Do 3'), 1);
  expect(taken).toContain('Step 4 is irreversible');
  expect(tab.plan.fields.flags).toMatchObject([{ step: 'uid-3' }]);
  expect(tab.plan.steps.map(({ irreversible }) => irreversible)).toEqual([false, false, false, true]);
});

const MOVES = [
  'type',
  'type',
  'leave',
  'source',
  'faulty source',
  'undo and redo',
  'sync',
  'sync',
  'lose requests',
  'lose answers',
  'reload',
  'revision',
];

test('a walk over edits, undo, Source, two tabs, reloads, lost answers and revisions loses no text', async () => {
  const server = await testServer();
  const walk = fc.array(fc.tuple(fc.constantFrom(...MOVES), fc.nat(1), fc.nat(2)), { minLength: 12, maxLength: 30 });
  const property = fc.asyncProperty(walk, async (moves) => {
    const { id, tabs, open, saved, sync, revise } = await twoTabs(server);
    const typed: string[] = [];
    const word = () => `word${typed.push(`word${typed.length + 1}x`)}x`;
    let steps = STEPS;
    for (const [count, [move, which, at]] of moves.entries()) {
      const tab = tabs[which];
      const uid = `uid-${at + 1}`;
      if (move === 'type') {
        tab.commitTyping();
        const { description } = tab.plan.steps.find((each) => each.uid === uid);
        tab.type({ uid, field: 'description', value: `${description} ${word()}` });
      } else if (move.endsWith('source')) {
        tab.leaveField();
        const source = new SourceText(tab);
        const text = source.write().replaceAll(FAULT, '');
        const line = new RegExp(`^${at + 1}\\. .*$`, 'm');
        source.read(
          text.replace(line, (head) => `${head} ${word()}${move === 'source' ? '' : FAULT}`),
          1,
        );
      } else if (move === 'undo and redo') {
        tab.undo();
        tab.redo();
      } else if (move === 'reload') {
        tab.sync.saveLocally();
        tabs[which] = await open();
      } else if (move === 'revision') {
        steps = steps.with(at, { ...steps[at], description: `Revised ${count}` });
        await revise(steps);
      } else if (move === 'leave') tab.leaveField();
      else await sync(tab, move === 'sync' ? 'nothing' : move.slice('lose '.length));
    }

    for (const tab of [...tabs, ...tabs]) {
      tab.leaveField();
      await sync(tab);
    }
    const fresh = await open();
    const { draft, preview } = fresh.now;
    for (const tab of tabs) expect(tab.plan.steps).toEqual(fresh.plan.steps);
    const kept = JSON.stringify([draft.edit, draft.conflicts, draft.source?.text]);
    expect(typed.filter((each) => !kept.includes(each))).toEqual([]);

    // The dialog lists `preview` and sends `draft.edit`.
    await server.reviewer.edit(id, { revision: fresh.saved.revision, edit: draft.edit, decision: 'approve' });
    const approved = await saved();
    expect(approved.approvedRevision).toBe(approved.revision);
    expect(approved.content).toEqual((preview ?? fresh.saved).content);
  });
  await fc.assert(property, { seed: 20, numRuns: Number(process.env.WALKS ?? 40) });
});
