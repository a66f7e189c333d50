import { expect, test } from 'vitest';
import { foldAll } from '../events/fold.ts';
import { Scene, step } from '../testing/scene.ts';
import { answersOf } from './answers.ts';
import { auditOf } from './audit.ts';
import { maskedRecord } from './masking.ts';
import { PrivateTexts } from './private-texts.ts';
import { Recording } from './recording.ts';
import { reportOf } from './report.ts';
import { lengthText, spanText, timelineOf } from './timeline.ts';

const MINUTE = 60_000;

/** Review 0-10; a 10-12 and b 10-30; a again 12-15; idle; confirmation 31-41; wipe 41-42. */
function run() {
  const scene = new Scene({
    depth: 'deep',
    steps: [step('a'), step('b'), step('wipe', 'a b', { irreversible: true })],
  });
  const script = {
    10: () => [scene.decide('approve'), scene.start('a', { worker: 'one' }), scene.start('b', { worker: 'two' })],
    12: () => [scene.fail('a', 'Disk full'), scene.start('a', { worker: 'one' })],
    15: () => scene.agent('complete', { step: 'a' }),
    30: () => scene.agent('complete', { step: 'b' }),
    31: () => scene.start('wipe', { action: 'rm -r old' }),
    41: () => [scene.confirm('wipe'), scene.start('wipe', { action: 'rm -r old' })],
    42: () => scene.agent('complete', { step: 'wipe', evidence: 'Gone' }),
    900: () => scene.reviewer('note', { text: 'Watch the disk' }),
  };
  for (const [minute, act] of Object.entries(script)) {
    scene.minute = Number(minute);
    act();
  }
  return scene;
}

const rowsOf = (scene, title) =>
  reportOf(new Recording(scene.events))
    .find((section) => section.title === title)!
    .table?.rows.map(({ cells }) => cells);

test('every moment of a recording is the fold up to it, and a revision keeps one graph', () => {
  const ids = Array.from({ length: 40 }, (_, index) => `s${index}`);
  const scene = new Scene(ids.map((id) => step(id)));
  scene.finish(...ids.slice(0, 20));
  scene.revise([...ids, 'new'].map((id) => step(id)));
  scene.finish(...ids.slice(20));
  const recording = new Recording(scene.events);
  for (const { seq } of scene.events) expect(recording.at(seq)).toEqual(foldAll(scene.events.slice(0, seq)));
  expect(new Set(scene.events.map(({ seq }) => recording.at(seq).graph)).size).toBe(2);
});

test('time is split into work, waits and neither, and a later note adds none', () => {
  const { split, chain, attempts } = timelineOf(new Recording(run().events));
  expect(split).toEqual({ working: 21 * MINUTE, waiting: 20 * MINUTE, idle: MINUTE });
  expect(chain.map(({ label }) => label)).toEqual(['Review', 'b Do b', 'Confirmation of step wipe', 'wipe Do wipe']);
  expect(attempts.map(({ worker, result }) => `${worker} ${result}`).slice(0, 3)).toEqual([
    'one failed',
    'two completed',
    'one completed',
  ]);
});

test('the report names the failure, what it held up, who allowed what, and the notes', () => {
  const scene = run();
  expect(rowsOf(scene, 'Held up by the failure of step a')).toEqual([['wipe (Do wipe)', '29 min later']]);
  expect(rowsOf(scene, 'Irreversible steps')).toEqual([
    ['wipe (Do wipe)', { code: 'rm -r old' }, 'Reviewer', 'Completed: Gone'],
  ]);
  expect(rowsOf(scene, 'Decisions')).toHaveLength(2);
  expect(rowsOf(scene, 'Ran without approval')).toBeUndefined();
  expect(rowsOf(scene, 'Notes')).toEqual([['1970-01-01 15:00:00', 'Reviewer', 'Watch the disk']]);
  expect(scene.plan.status).toBe('completed');
  expect(scene.agent('note', { text: 'Not my fault' })).toBe('forbidden');
});

test('departures from the approved plan, work without approval and unlisted files are found', () => {
  const files = [{ path: 'src/a.ts', changeType: 'modify' }];
  const scene = new Scene({ depth: 'deep', files, steps: [step('a'), step('b'), step('c')] });
  scene.decide('approve');
  scene.start('a');
  for (const summary of ['/repo/src/a.ts', '/repo/.env', '/repo/other-src/a.ts'])
    scene.agent('note_call', { step: 'uid-1', tool: 'Edit', summary });
  scene.agent('note_call', { step: 'uid-1', tool: 'Read', summary: '/repo/README.md' });
  scene.reviewer('skip', { step: 'b', reason: 'Not needed' });
  scene.revise({ files, steps: [step('a'), step('b'), step('d')] });
  scene.revise({ files, steps: [step('a'), step('b'), step('d', '', { status: 'completed' })] });
  const recording = new Recording(scene.events);
  const { departures, unapproved, unlistedFiles } = auditOf(recording);
  expect(departures.map(({ kind, step }) => `${kind} ${recording.steps.get(step!)!.id}`)).toEqual([
    'Skipped b',
    'Added d',
    'Dropped c',
  ]);
  expect(unapproved.map(({ step }) => recording.nameOf(step!))).toEqual(['d (Do d)']);
  expect(unlistedFiles.map(({ path }) => path)).toEqual(['/repo/.env', '/repo/other-src/a.ts']);
});

const answer = (scene, question) =>
  answersOf(new Recording(scene.events))
    .find((one) => one.question === question)!
    .lines.map(({ text }) => text);

test('a dropped dependency, a new goal and what a pivot replaced are changes after approval', () => {
  const scene = new Scene({ depth: 'deep', goal: 'Ship', steps: [step('1'), step('2', '1'), step('3', '2')] });
  scene.decide('approve');
  scene.start('1');
  scene.fail('1');
  scene.revise([step('1b', '', { replaces: '1' })], { partial: true });
  scene.revise({ goal: 'Ship fast', steps: [step('3')] }, { partial: true });
  expect(rowsOf(scene, 'Changes after approval')!.map((cells) => cells.slice(0, 2).join(': '))).toEqual([
    '1b (Do 1b): Added. In place of 1 (Do 1).',
    '1 (Do 1): Replaced. By 1b (Do 1b).',
    '2 (Do 2): Changed. Step 2 now depends on step 1b.',
    'The plan: Changed. The plan\'s goal is now "Ship fast".',
    '3 (Do 3): Changed. Step 3 now depends on nothing.',
  ]);
  expect(answer(scene, 'Approved').at(-1)).toBe('Nobody approved 5 later changes by the agent.');
});

test("an agent's chosen name does not hide its token", () => {
  const actor = { id: 'token-1', name: 'ci-bot', role: 'agent' };
  const scene = new Scene([step('a')], { actor, agent: 'Release manager' });
  scene.as(actor, { type: 'start', step: 'a', worker: 'Reviewer' });
  expect(rowsOf(scene, 'Timeline')!.map(([, told]) => told)).toEqual([
    'Release manager (as ci-bot) proposed a plan of 1 step.',
    'Reviewer (as ci-bot) started step a, “Do a”.',
  ]);
});

test('a declined wait is called that, and is on the chain although its step was skipped', () => {
  const scene = new Scene({
    depth: 'deep',
    steps: [step('1'), step('2', '1', { irreversible: true }), step('3', '2')],
  });
  scene.decide('approve');
  scene.finish('1');
  scene.start('2');
  scene.minute = 30;
  scene.confirm('2', 'decline');
  scene.reviewer('skip', { step: '2', reason: 'Not today' });
  scene.finish('3');
  expect(timelineOf(new Recording(scene.events)).chain.map(spanText)).toEqual([
    'Review: approved by Reviewer',
    '1 Do 1',
    'Step 2: declined by Reviewer',
    '3 Do 3',
  ]);
  expect(rowsOf(scene, 'Failures')).toBeUndefined();
});

test('an open wait counts up to now, and one of a plan that has ended does not', () => {
  const scene = new Scene({ depth: 'deep', steps: [step('a')] });
  const timeline = () => timelineOf(new Recording(scene.events), 90 * MINUTE);
  expect(timeline()).toMatchObject({ isOpen: true, end: 90 * MINUTE, split: { waiting: 90 * MINUTE } });
  scene.minute = 5;
  scene.decide('reject', 'No');
  expect(timeline()).toMatchObject({ isOpen: false, end: 5 * MINUTE });
});

test('without a hook, the answers say what is not known', () => {
  const scene = new Scene('# Plan\n1. Edit `a.ts`\n2. Edit `b.ts`\n\n## Verification\n- `npm test`');
  scene.finish('1');
  expect(answer(scene, 'Done')[1]).toBe('Not reported: step 2 (Edit `b.ts`).');
  expect(answer(scene, 'Failed or off plan')).toEqual([
    'No step was reported failed.',
    'Which files it changed is not known.',
  ]);
  expect(answer(scene, 'Checks')).toEqual(['Not known: `npm test`.']);
  expect(answer(scene, 'Not seen')).toEqual(['No hook watched this agent, so only its own reports are known.']);
});

test('masking hides secrets wherever they stand, with the hashes that could confirm a guess', () => {
  const scene = new Scene([step('a', '', { irreversible: true, description: 'Use postgres://app:hunter2@db/x' })]);
  scene.start('a', { action: 'PGPASSWORD=hunter2 dropdb x' });
  const { events, masked } = maskedRecord(scene, new PrivateTexts());
  expect(masked).toBe(2);
  expect(JSON.stringify(events)).not.toMatch(/hunter2|[0-9a-f]{16}/);
  expect(new Recording(events).last.requests).toHaveLength(1);
});

test.each([
  [340, '340 ms'],
  [59_990, '1 min'],
  [185_000, '3 min 5 s'],
  [7_800_000, '2 h 10 min'],
  [180_000_000, '2 d 2 h'],
])('%i ms reads as %s', (ms, text) => expect(lengthText(ms)).toBe(text));
