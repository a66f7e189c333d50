import fc from 'fast-check';
import { expect, test } from 'vitest';
import { testProject } from './testing/project.ts';
import { applyEdit, edit, START } from './testing/random-edits.ts';

const turn = fc.record({
  by: fc.constantFrom('one', 'one', 'two', 'user'),
  edits: fc.array(edit, { minLength: 1, maxLength: 3 }),
});
const marksIn = (contents) =>
  new Set<string>(
    Object.values(contents)
      .join('\n')
      .match(/<\w+ \d+>/g),
  );

test('undo takes back one step, keeps every other byte, and can be undone', { timeout: 180_000 }, async () => {
  const seen = { done: 0, clash: 0 };
  const property = fc.asyncProperty(fc.array(turn, { minLength: 2, maxLength: 5 }), async (turns) => {
    const project = testProject(START);
    const start = project.contents();
    const records: { by: string; id: string }[] = [];
    let count = 0;
    for (const { by, edits } of turns) {
      const work = () => {
        for (const one of edits) applyEdit(project, one, `<${by} ${count++}>`);
      };
      if (by === 'user') work();
      else {
        const { id, files } = await project.call(work);
        if (files.length > 0) records.push({ by, id });
      }
    }
    const end = project.contents();
    const outcome = await project.undo(
      records.filter(({ by }) => by === 'one').map(({ id }) => id),
      'first',
    );
    seen[outcome.state] += 1;
    if (outcome.state === 'done') {
      const left = marksIn(project.contents());
      expect([...marksIn(end)].filter((mark) => !mark.startsWith('<one') && !left.has(mark))).toEqual([]);
      expect((await project.undo(['first'])).state).toBe('done');
    }
    expect(project.contents()).toEqual(end);
    if (turns.some(({ by }) => by === 'user')) return;
    expect((await project.undo(records.map(({ id }) => id))).state).toBe('done');
    expect(project.contents()).toEqual(start);
  });
  await fc.assert(property, { seed: 19, numRuns: Number(process.env.PROPERTY_RUNS ?? 40), endOnFailure: true });
  expect(Math.min(seen.done, seen.clash)).toBeGreaterThan(0);
});
