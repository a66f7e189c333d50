import { expect, test } from 'vitest';
import { Scene, step } from '../testing/scene.ts';

const STEPS = [step('a'), step('b', 'a'), step('c', 'b')];
const deep = (more = {}) => new Scene({ depth: 'deep', steps: STEPS, ...more });
const states = (scene) => scene.plan.comments.flatMap(({ state }) => state ?? []);

test.each(['approve', 'request_changes', 'reject'])('19: comments reach the agent with %s', (decision) => {
  const scene = deep();
  scene.reviewer('comment', { step: 'b', text: 'Use the replica' });
  scene.reviewer('comment', { quote: 'Do c', text: 'Too vague' });
  scene.decide(decision);
  expect(scene.next.comments).toMatchObject([{ step: 'b', state: 'open' }, { quote: 'Do c' }]);
  expect(scene.next.message).toContain('Comment (step b): Use the replica');
  expect(scene.next.message).toContain('Comment on "Do c": Too vague');
});

test('19: a comment follows its renumbered step, is addressed by a change and orphaned by a removal', () => {
  const scene = deep();
  for (const id of ['a', 'b', 'c']) scene.reviewer('comment', { step: id, text: `About ${id}` });
  scene.decide('request_changes');
  scene.revise([{ ...step('a'), id: 'x' }, step('b', 'x', { tool: 'psql' })]);
  expect(states(scene)).toEqual(['open', 'addressed', 'orphaned']);
  scene.decide('approve');
  expect(scene.next.comments).toMatchObject([{ step: 'x', text: 'About a' }]);
});

test('19: a comment that the agent was never sent is not taken for addressed, nor lost with its step', () => {
  const scene = deep();
  scene.reviewer('comment', { step: 'b', text: 'Slower' });
  scene.reviewer('comment', { step: 'c', text: 'Keep this' });
  scene.revise([step('a'), step('b', 'a', { tool: 'psql' })]);
  scene.decide('approve');
  expect(states(scene)).toEqual(['open', 'orphaned']);
  expect(scene.next.message).toContain('Comment (on the removed step "Do c"): Keep this');
});

test('19: a passage that leaves the plan orphans its comment', () => {
  const scene = deep({ title: 'Orders', goal: 'Move **all** the orders' });
  scene.reviewer('comment', { quote: 'all the orders', text: 'Only open ones' });
  scene.revise({ goal: 'Move all the orders tonight', steps: STEPS });
  expect(states(scene)).toEqual(['open']);
  scene.revise({ goal: 'Move open orders', steps: STEPS });
  expect(states(scene)).toEqual(['orphaned']);
});

test('19: resolving, reopening and withdrawing', () => {
  const scene = deep();
  scene.reviewer('comment', { text: 'Why now?' });
  const comment = scene.state.seq;
  expect(scene.agent('settle', { comment, as: 'addressed' })).toBe('forbidden');
  expect(scene.agent('comment', { text: 'Approved' })).toBe('forbidden');
  scene.reviewer('settle', { comment, as: 'addressed' });
  expect(scene.next.comments).toEqual([]);
  scene.reviewer('settle', { comment, as: 'open' });
  expect(scene.next.comments).toHaveLength(1);
  expect(scene.as({ id: 'other', name: 'Other', role: 'reviewer' }, { type: 'settle', comment, as: 'withdrawn' })).toBe(
    'forbidden',
  );
  scene.reviewer('settle', { comment, as: 'withdrawn' });
  expect(scene.plan.comments).toEqual([]);
});

test('19: the latest answer to a question holds for the whole run', () => {
  const scene = deep({ flags: [{ kind: 'input', text: 'Which day?' }] });
  expect(scene.reviewer('comment', { kind: 'answer', quote: 'Which year?', text: 'This' })).toBe('not_found');
  for (const text of ['Monday', 'Sunday']) scene.reviewer('comment', { kind: 'answer', quote: 'Which day?', text });
  scene.decide('request_changes', 'More');
  scene.decide('approve');
  expect(scene.next.comments).toMatchObject([{ kind: 'answer', text: 'Sunday' }]);
  expect(scene.next.message).toContain('Answer to "Which day?": Sunday');
});

test('a step inserted before a commented one does not address the comment', () => {
  const list = (...titles) => `# Tidy up\n\n${titles.map((title, at) => `${at + 1}. ${title}`).join('\n')}\n`;
  const scene = new Scene(list('Read the logs', 'Write the report'), { depth: 'deep' });
  scene.reviewer('comment', { step: '2', text: 'Keep it short' });
  scene.decide('request_changes');
  scene.revise(list('Read the logs', 'Find the cause', 'Write the report'));
  expect(scene.plan.comments).toMatchObject([{ step: '3', state: 'open' }]);
});
