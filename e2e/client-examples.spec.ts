import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { reviewExample } from './harness/client-example.ts';
import { test } from './harness/fixtures.ts';
import { ROOT } from './harness/planhold.ts';

for (const [file, program, needs] of [
  ['client.mjs', process.execPath, process.execPath],
  ['client.py', 'python3', 'python3'],
  ['curl.sh', 'sh', 'curl'],
] as const) {
  test(`the example ${file} waits for the approval and the confirmation`, async ({ planhold }) => {
    test.skip(spawnSync(needs, ['--version']).status !== 0, `It needs ${needs}`);
    await reviewExample(planhold, [program, join(ROOT, 'examples/clients', file)]);
  });
}
