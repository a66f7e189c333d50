import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { silentAgent, TAGS_PLAN } from '../src/agents/testing/silent-agent.ts';
import { ChangesClient } from '../src/client/changes.ts';
import { orderFor } from '../src/plan/api/changes.ts';
import { contentsOf } from '../src/workspace/testing/project.ts';
import { expectNoViolation } from './harness/accessibility.ts';
import { expect, test } from './harness/fixtures.ts';
import { button, decide, showView, step } from './harness/gestures.ts';
import { work } from './harness/plans.ts';

const STORE = `/* Notes, by id.
   They live in memory. */
const notes = new Map();

export function addNote(text) {
  const note = { id: notes.size + 1, text };
  notes.set(note.id, note);
  return note;
}
`;
const ROUTES = 'export const list = () => [...notes.values()]; // <b>all</b>\n';

async function approvedRun(planhold, { obeysUndo = true } = {}) {
  const root = join(planhold.home, 'notes');
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  write('src/store.js', STORE);
  write('src/routes.js', ROUTES);
  const checkpoints = () => ({ folder: join(planhold.home, 'checkpoints'), obeysUndo, prepare: () => {} });
  const claude = silentAgent(planhold.agent, root, join(planhold.home, 'conversations'), { checkpoints });
  await claude.propose(TAGS_PLAN);
  const [{ id, url }] = (await planhold.reviewer.list()).plans;
  await planhold.reviewer.review(id, { revision: 1, decision: 'approve' });
  await claude.propose(TAGS_PLAN);
  const shell = async (files) => {
    const end = await claude.begin('Bash', { command: 'make' });
    for (const [path, text] of Object.entries(files)) write(path, text);
    return end();
  };
  await shell({ 'src/store.js': STORE.replace('text };', "text, tags: [] };\n  note.tags.push('new');") });
  const afterFirst = contentsOf(root);
  await shell({
    'src/routes.js': ROUTES.replace('()]', '()].filter(byTag)'),
    'src/auth/keys.js': 'export const open = true;\n',
  });
  return { root, write, claude, id, url, shell, afterFirst };
}

test("a step's changes are shown, take a comment, and are undone with Mark failed", async ({ page, planhold }) => {
  const { root, claude, url, afterFirst } = await approvedRun(planhold);
  await page.goto(url);
  await expect(step(page, '1')).toContainText('+2 −1');
  await showView(page, 'Changes');
  const changes = page.getByRole('region', { name: 'Changes' });
  await expect(changes.getByRole('article', { name: 'src/auth/keys.js' })).toContainText('Off plan');
  await expect(changes.getByRole('article', { name: 'src/routes.js' })).toContainText('<b>all</b>');
  await expect(changes.locator('.hljs-keyword').first()).toBeVisible();
  await button(page, 'Comment on src/store.js:7').click();
  await page.keyboard.type('No default tag.');
  await changes.getByRole('button', { name: 'Comment', exact: true }).click();
  await expect(changes.locator('[data-comment]')).toContainText('No default tag.');
  expect(await claude.bash('ls')).toContain('src/store.js:7\\": No default tag.');
  await button(page, 'Side by side').click();
  await expect(
    changes.getByRole('row').filter({ hasText: 'filter(byTag)' }).locator('[data-sign="-"].diff-code'),
  ).toBeVisible();
  await expectNoViolation(page, 'changes');

  await step(page, '2').click();
  await expect(changes.getByRole('article', { name: /^src/ })).toHaveCount(2);
  await showView(page, 'Plan');
  const end = await claude.begin('Bash', { command: 'sleep 1 && make' });
  await button(page, 'Mark failed').click();
  await expect(step(page, '3')).toContainText('Should wait');
  await page.getByLabel('Reason').fill('It opened the door.');
  await page.getByLabel('Undo its changes to 2 files').check();
  await expect(page.getByRole('list', { name: 'Files to undo' })).toContainText('Inferred');
  await page.getByRole('dialog').getByRole('button', { name: 'Mark failed' }).click();
  await expect(page.getByRole('status', { name: 'Undo' })).toContainText('The undo of step 2 is pending.');
  expect(await end()).toContain('src/auth/keys.js and src/routes.js were taken back');
  await expect(page.getByRole('status', { name: 'Undo' })).toBeHidden();
  expect(contentsOf(root)).toEqual(afterFirst);

  await showView(page, 'Changes');
  await changes.getByRole('button', { name: 'Redo' }).click();
  await expect(changes.getByRole('article', { name: /^src/ })).toHaveCount(2);
  expect(readFileSync(join(root, 'src/routes.js'), 'utf8')).toContain('byTag');
});

test('Accept warns of an undo that is pending, until it is withdrawn', async ({ page, planhold }) => {
  const { claude, id, url } = await approvedRun(planhold, { obeysUndo: false });
  const end = await claude.begin('Bash', { command: 'make' });
  const changes = new ChangesClient(planhold.reviewer);
  await changes.requestUndo(id, orderFor((await changes.previewUndo(id)).changes));
  await end();
  await claude.stop('Done.');
  await page.goto(url);
  const dialog = page.getByRole('dialog', { name: 'Accept this run' });
  await button(page, 'Accept').click();
  await expect(dialog).toContainText('An undo is still pending.');
  await page.keyboard.press('Escape');
  await button(page, 'Withdraw').click();
  await expect(page.getByRole('status', { name: 'Undo' })).toBeHidden();
  await button(page, 'Accept').click();
  await expect(dialog).not.toContainText('still pending');
});

test('diff and undo on the command line, also after "planhold run"', async ({ planhold }) => {
  const { root, write, id, afterFirst } = await approvedRun(planhold);
  expect(await planhold.run('diff', id, '1')).toMatch(
    /^diff --git a\/src\/store.js.*\+ {2}note\.tags\.push\('new'\);\n.*\}\n$/s,
  );
  const declined = planhold.spawn('undo', id, '2');
  declined.child.stdin?.end('n\n');
  expect([await declined.exit, declined.stderr]).toEqual([4, expect.stringContaining('src/auth/keys.js')]);
  write('src/auth/keys.js', 'mine');
  await expect(planhold.run('undo', id, '2', '--yes')).rejects.toThrow(
    'later changes to src/auth/keys.js are in the way',
  );
  write('src/auth/keys.js', 'export const open = true;\n');
  const before = contentsOf(root);
  await planhold.run('undo', id, '2', '--yes');
  expect(contentsOf(root)).toEqual(afterFirst);
  await planhold.run('undo', id, '--redo', '--yes');
  expect(contentsOf(root)).toEqual(before);

  const other = await planhold.agent.submit('# Write\n\n1. Write it\n2. Rest\n', { depth: 'light' });
  await planhold.run('run', other.id, '1', '--', process.execPath, '-e', 'fs.writeFileSync("made.txt", "made\\n")');
  expect(await planhold.run('diff', other.id, '1')).toContain('+++ b/made.txt\n@@ -0,0 +1 @@\n+made\n');
  expect((await planhold.reviewer.plan(other.id)).agentState).toBeNull();
});

test('an agent that reports every step done cannot hide a failed check or an untouched step', async ({
  page,
  planhold,
}) => {
  const { claude, id, url } = await approvedRun(planhold);
  await claude.bash('npm test', 'Exit code 1');
  await work(planhold, id, '1', '2', '3');
  await page.goto(url);
  await expect(
    page.getByText('has finished, but npm test last failed and no change was seen for step 3'),
  ).toBeVisible();
  await expect(page.getByRole('region', { name: 'The run' })).toContainText('Said done, no change seen3 Describe tags');
});

test('"Hold it to the plan" goes with a one-click approval', async ({ page, planhold }) => {
  const claude = silentAgent(planhold.agent, planhold.home, join(planhold.home, 'conversations'));
  await claude.propose(TAGS_PLAN);
  await page.goto((await planhold.reviewer.list()).plans[0].url);
  await page.getByRole('button', { name: /^Then:/ }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Hold it to the plan' }).click();
  await decide(page, 'Approve');
  await claude.propose(TAGS_PLAN);
  expect(await claude.edit('src/store.js')).toBe('');
  await claude.begin('Edit', { file_path: 'src/auth.js' });
  await expect(page.getByText('Confirm a change outside the plan: src/auth.js').first()).toBeVisible();
  await button(page, 'Confirm').click();
  await expect(page.getByRole('dialog')).toContainText('It edits src/auth.js, which the plan does not name.');
});
