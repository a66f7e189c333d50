import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { planOf } from '../../formats/testing/read.ts';
import { gatherFacts } from './project-facts.ts';

const root = mkdtempSync(join(tmpdir(), 'planhold-facts-'));
afterAll(() => rmSync(root, { recursive: true }));
const FILES = {
  'package.json': '{"scripts":{"test":"true"}}',
  'src/pond.ts': 'water',
  'src/fish.ts': 'carp',
  'db/migrations/001_pond.sql': '',
};
for (const [path, text] of Object.entries(FILES)) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}
for (const args of ['init -q', 'add .', '-c user.name=A -c user.email=a@example.com commit -qm start'])
  execFileSync('git', args.split(' '), { cwd: root });
writeFileSync(join(root, 'src/fish.ts'), 'a secret pike');

async function findingsOf(step, closing = '## Verification\n- `npm test`') {
  const text = `# Pond\n## Steps\n1. Update \`src/pond.ts\`\n2. ${step}\n\n${closing}`;
  const { findings } = planOf(text, { inventory: { facts: await gatherFacts(text, root) } });
  return findings.map(({ code, message }) => `${code}: ${message}`);
}

test.each([
  ['Update `src/fsh.ts`', /^missing_file: src\/fsh.ts .* src\/fish.ts /],
  ['Update `src/heron.ts`', /^missing_file: .*heron/],
  ['Create `package.json`', /^file_exists/],
  ['Update `src/fish.ts`', /^uncommitted_work/],
  ['Run `npm run feed`', /^missing_command: Step 2 runs "npm run feed"/],
  ['Run `./scripts/feed.sh now`', /^missing_command: .*feed.sh/],
  ['Run `pondctl feed`', /^missing_command: .*not installed/],
  ['Update `db/migrations/001_pond.sql`', /^edits_migration/],
  ['Create `.github/workflows/ci.yml`', /^sensitive_file: .*CI/],
  ['Create `src/auth/keys.ts`', /^sensitive_file: .*authentication/],
])('%s', async (step, finding) => {
  expect(await findingsOf(step)).toContainEqual(expect.stringMatching(finding));
});

test.each([
  'Create `db/migrations/002_fish.sql`',
  'Create `scripts/feed.sh`, and run `./scripts/feed.sh`',
  'Add a script to `package.json`, and run `npm run feed`',
  'Create `src/author.ts`',
])('%s is sound', async (step) => {
  expect(await findingsOf(step)).toEqual([]);
});

test('a listed file that no step touches, and no way to verify', async () => {
  expect(await findingsOf('Rest', '## Files to modify\n- `src/pond.ts`\n- `package.json`')).toEqual([
    expect.stringMatching(/^file_without_step: .*package.json/),
    expect.stringMatching(/^no_verification/),
  ]);
});

test("only names are gathered, only in the plan's project, and git's files stay as they are", async () => {
  const index = readFileSync(join(root, '.git/index'));
  expect(await gatherFacts('1. Update `lib/a.ts`\n2. Run `npm run feed`', root)).toBeUndefined();
  expect(await gatherFacts('1. Update `src/fish.ts`\n2. Rest', root)).toEqual({
    existing: ['src/fish.ts'],
    missing: [],
    uncommitted: ['src/fish.ts'],
    lacking: [],
  });
  expect(readFileSync(join(root, '.git/index'))).toEqual(index);
});
