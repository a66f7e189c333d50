import { expect, test } from 'vitest';
import { clausesOf } from './clauses.ts';
import { triage } from './triage.ts';

test.each([
  ['What is the capital of Peru?', 'skip'],
  ['How do I delete a branch?', 'skip'],
  ['Read the changelog', 'skip'],
  ['Rename the variable tmp to total', 'skip'],
  ['Convert this YAML to TOML', 'skip'],
  ['Write a 10-line Python script that prints the date', 'skip'],
  ['1. Open the file 2. Sort it 3. Save it', 'skip'],
  ['Do the weekly report as usual', 'skip'],
  ['Fetch the page and count the links', 'light'],
  ['Water the plants', 'light'],
  ['Delete the unused import', 'light'],
  ['整理会议记录', 'standard'],
  ['Can you build us a reporting tool?', 'standard'],
  ['Implement OAuth in the API', 'standard'],
  ['Change a.ts and b.ts to share one type', 'standard'],
  ['Fetch the data, clean it, plot it, then write a summary', 'standard'],
  ['Quickly send the invoice to the client', 'deep'],
  ['1. Dump the table 2. Drop the orders table', 'deep'],
  ['What is in the bucket? Then delete it', 'deep'],
  ['Upgrade the production database', 'deep'],
  ['Get the tests green, not sure where to start', 'deep'],
])('%s: %s', (task, level) => {
  expect(triage(task)).toMatchObject({ level, reasons: expect.arrayContaining([expect.stringMatching(/\w/)]) });
});

test('tells a coding task from a general one, and refuses an empty one', () => {
  expect(triage('Implement a rate limiter').kind).toBe('coding');
  expect(triage('Plan the offsite').kind).toBe('general');
  expect(() => triage(' ')).toThrow('empty');
});

test.each([
  ['Wash the cup and dry it, then close the tap.', ['Wash the cup', 'dry it', 'close the tap']],
  ['put the cup and the plate in the sink', ['put the cup and the plate in the sink']],
  ['Close the drawer after washing the cup', ['wash the cup', 'Close the drawer']],
  ['After you open the box, take the key', ['open the box', 'take the key']],
  ['Wipe the table before closing the door', ['Wipe the table', 'close the door']],
  ['Open "cut and paste. then.txt" after lunch', ['Open "cut and paste. then.txt" after lunch']],
])('the actions of "%s"', (text, actions) => {
  expect(clausesOf(text)).toEqual(actions);
});
