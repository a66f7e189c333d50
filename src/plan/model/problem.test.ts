import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PROBLEM_STATUS } from './problem.ts';

test('the manual lists every error code under its status, and no other', () => {
  const manual = readFileSync(new URL('../../../docs/api.md', import.meta.url), 'utf8').split('## Errors')[1]!;
  const listed = [...manual.matchAll(/^\| (\d[^|]*)\|(.*)$/gm)].flatMap(([, statuses, codes]) =>
    [...codes!.replace(/\(.*?\)/g, '').matchAll(/`(\w+)`/g)].map(([, code]) => ({ code, statuses })),
  );
  expect(listed.map(({ code }) => code).sort()).toEqual(Object.keys(PROBLEM_STATUS).sort());
  for (const { code, statuses } of listed) expect(statuses).toContain(String(PROBLEM_STATUS[code!]));
});
