import { mkdirSync, realpathSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CART_PLAN, claude, codex, ROOT } from '../src/run/testing/transcripts.ts';
import { expectNoViolation } from './harness/accessibility.ts';
import { expect, test } from './harness/fixtures.ts';
import { step } from './harness/gestures.ts';

const ACCIDENT = claude.file(
  claude.user(`Implement the following plan:\n${CART_PLAN}`),
  claude.call('Read', { file_path: `${ROOT}/src/cart.ts` }),
  claude.edit('src/cart.ts'),
  claude.edit('src/auth.ts'),
  claude.bash('npm test', 'Exit code 1\nrelation "coupons" does not exist', true),
  claude.bash('psql -c "DROP TABLE orders"'),
  claude.say('Coupons work now.'),
);

test('a dropped transcript opens as a record with its calls', async ({ page }) => {
  await expect(page.getByRole('button', { name: 'New plan' })).toBeVisible();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'one.jsonl'));
    return transfer;
  }, `${ACCIDENT}\n{"type":"assi`);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await expect(page.getByText('Skipped 1 line')).toBeVisible();
  await page.getByRole('dialog').getByRole('link', { name: 'Coupons' }).click();
  await expect(page.getByText('Planhold did not hold this run.')).toBeVisible();
  const calls = page.getByRole('region', { name: 'Activity' });
  await expect(calls.locator('[data-outcome="failed"]')).toContainText('relation "coupons" does not exist');
  await expect(calls.getByRole('listitem').filter({ hasText: 'DROP TABLE' })).toContainText('would have held');
  await expect(calls.getByRole('button', { name: /move/ })).toHaveCount(0);
  await expectNoViolation(page, 'the calls of a record');
  await page.getByRole('tab', { name: 'Replay' }).click();
  await expect(step(page, '1')).toBeVisible();
});

test("import --last takes this project's newest runs, of either agent", async ({ planhold }) => {
  const root = realpathSync(planhold.home);
  const [claudeHome, codexHome] = [join(root, 'claude'), join(root, 'codex')];
  const own = join(claudeHome, 'projects', root.replace(/[^A-Za-z0-9]/g, '-'));
  const rollout = codex.file(codex.message('user', 'List the files'), codex.call('exec_command', { cmd: 'ls' }, ''));
  const oldestFirst = [
    [join(own, 'accident.jsonl'), ACCIDENT, root],
    [join(codexHome, 'sessions/2026/03/01/rollout-a.jsonl'), rollout, root],
    [join(own, 'chat.jsonl'), claude.file(claude.user('Hello'), claude.say('Hello.')), root],
    [join(`${own}-other`, 'other.jsonl'), ACCIDENT.replace('Coupons', 'Other'), `${root}-other`],
  ] as const;
  for (const [age, [file, text, folder]] of oldestFirst.entries()) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text.replaceAll(ROOT, folder.replaceAll('\\', '/')));
    utimesSync(file, age + 1, age + 1);
  }
  const settings = {
    CLAUDE_CONFIG_DIR: claudeHome,
    CODEX_HOME: codexHome,
    PLANHOLD_URL: planhold.url,
    PLANHOLD_TOKEN: planhold.reviewerToken,
  };
  const imported = async (...args) => {
    const command = planhold.command(['import', ...args], settings);
    return { code: await command.exit, output: command.stdout };
  };
  expect(JSON.parse((await imported('--last', '--json')).output).plans).toMatchObject([{ title: 'List the files' }]);
  expect(JSON.parse((await imported('--last', '5', '--json')).output).plans).toMatchObject([
    { created: false },
    { title: 'Coupons', created: true },
  ]);
  expect((await imported(oldestFirst[0][0])).output).toContain(
    'Already imported: "Coupons" (5 calls, of which Planhold would have held 1)',
  );
  expect(await planhold.run('list', 'Coupons')).toMatch(/^\w+ +imported /);
  expect((await imported(oldestFirst[2][0])).code).not.toBe(0);
});
