import { expect, test } from 'vitest';
import { notesAroundSteps } from './notes.ts';

test.each([
  ['## Why\n\nIt is slow.\n\n## Changes', '## Checks\n\nRun it.'],
  ['## Why\n\n### Today\n\nIt is slow.', '## Verification\n\nRun it.'],
  ['```sh\n# one\n# two\n```\n\nThat is all.', ''],
  ['', '## Files to modify\n\n- a.ts'],
])('the steps stand after %j', (before, after) => {
  expect(notesAroundSteps(`${before}\n\n${after}`)).toEqual({ before, after });
});
