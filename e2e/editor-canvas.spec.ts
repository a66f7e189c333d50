import { makeSteps } from '../bench/make-plan.mjs';
import {
  centreOf,
  chain,
  drag,
  editing,
  expectEdges,
  handleOf,
  middleOfEdge,
  name,
  openEditor,
  rename,
  save,
} from './harness/editing.ts';
import { expect, test } from './harness/fixtures.ts';
import { button, decisionBar, details, step } from './harness/gestures.ts';

test.use({ reducedMotion: 'reduce' });

test('steps are added, renamed, connected and deleted by pointer, and the CLI agent runs the result', async ({
  page,
  planhold,
}) => {
  const plan = await editing(page, planhold);
  const first = await step(page, '1').boundingBox();

  const onEdge = await middleOfEdge(page, '2', '3');
  await page.mouse.dblclick(onEdge.x, onEdge.y);
  await name(page, 'Check the cause');
  await expectEdges(page, '1>2 2>4 4>3');
  expect(await step(page, '1').boundingBox()).toEqual(first);

  const handle = await handleOf(page, '1');
  await page.mouse.click(handle.x, handle.y);
  await name(page, 'Draw the timeline');
  await drag(page, await handleOf(page, '5'), await centreOf(step(page, '3')));
  await page.mouse.up();
  await expectEdges(page, '1>2 2>4 4>3 1>5 5>3');

  await drag(page, await handleOf(page, '4'), await centreOf(step(page, '1')));
  await expect(page.getByRole('alert')).toHaveText('Would make a cycle: 1 → 2 → 4 → 1');
  await expect(page.locator('rect[data-look=refused]')).toHaveCount(3);
  await page.mouse.up();
  await expectEdges(page, '1>2 2>4 4>3 1>5 5>3');

  const moved = await middleOfEdge(page, '1', '5');
  await page.mouse.click(moved.x, moved.y);
  await drag(page, await centreOf(page.locator('[data-handle=waiter][data-from]')), await centreOf(step(page, '4')));
  await page.mouse.up();
  await expectEdges(page, '1>2 2>4 4>3 4>5 5>3');
  await page.mouse.move(300, 200);
  await page.keyboard.press('Escape');

  await step(page, '2').click();
  await page.keyboard.press('Delete');
  await expectEdges(page, '1>4 4>3 4>5 5>3');
  await page.mouse.dblclick(60, 300);
  await name(page, 'Thank the responders');
  await rename(page, '3', 'Write the postmortem');

  expect((await planhold.agent.plan(plan.id)).revision).toBe(1);
  await save(page, 'Approve with edits', 'Keep it short');
  const told = await planhold.run('next', plan.id);
  expect(told).toContain('Removed step 2, "Find the cause".');
  expect(told).toContain('now has the title "Write the postmortem"');
  expect(told).toContain('Keep it short');
  expect(await planhold.spawn('start', plan.id, '5').exit).not.toBe(0);
  for (const id of ['1', '4', '5', '3', '6'])
    for (const verb of ['start', 'complete']) await planhold.run(verb, plan.id, id);
  expect(await planhold.agent.plan(plan.id)).toMatchObject({ status: 'completed', revision: 2 });
});

test('several steps are picked, grouped, folded, duplicated and pasted into another plan', async ({
  page,
  planhold,
}) => {
  await editing(page, planhold, chain('Read the logs', 'Find the cause and write it down', 'Write the report'));
  await step(page, '2').click();
  await button(page, 'Edit this step').click();
  await page.getByRole('menuitem', { name: 'Split in two' }).click();
  await name(page, '');
  await expect(step(page, '4')).toContainText('Write it down');
  await expectEdges(page, '1>2 2>4 4>3');

  await step(page, '2').click();
  await step(page, '4').click({ modifiers: ['Shift'] });
  await page.keyboard.press('ControlOrMeta+g');
  await name(page, 'Investigate');
  await button(page, 'Fold group 5').click();
  await expect(step(page, '2')).toBeHidden();
  await button(page, 'Unfold group 5').click();

  await step(page, '3').click();
  await page.keyboard.press('ControlOrMeta+d');
  await expectEdges(page, '1>2 2>4 4>3 4>6');
  await page.keyboard.press('ControlOrMeta+z');

  await page.keyboard.down('Shift');
  const [from, to] = [(await step(page, '1').boundingBox())!, await centreOf(step(page, '2'))];
  await drag(page, { x: from.x - 20, y: from.y - 20 }, to);
  await page.mouse.up();
  await page.keyboard.up('Shift');
  await page.keyboard.press('ControlOrMeta+c');
  await expect(page.getByText('Copied 4 steps.')).toBeVisible();

  const other = await planhold.agent.submit(chain('Open the ticket'));
  await openEditor(page, other);
  await step(page, '1').click();
  await page.keyboard.press('ControlOrMeta+v');
  await expect(page.locator('[data-step-id]')).toHaveCount(5);
  await save(page);
  const { steps } = await planhold.agent.plan(other.id);
  expect(steps.map(({ title, parent, dependsOn }) => [title, parent, dependsOn.join()])).toEqual([
    ['Open the ticket', null, ''],
    ['Read the logs', null, '1'],
    ['Investigate', null, '1'],
    ['Find the cause', '3', '2'],
    ['Write it down', '3', '4'],
  ]);
});

test('a new plan is made and released by keyboard alone, and an agent takes it by id', async ({ page, planhold }) => {
  const { keyboard } = page;
  await button(page, 'New plan').waitFor();
  await keyboard.press('n');
  await expect(page.getByLabel('Title')).toBeFocused();
  await keyboard.type('Tidy the wiki\n');
  await page.getByRole('heading', { name: 'No steps yet' }).waitFor();
  const id = page.url().split('/').at(-1)!;
  await keyboard.press('n');
  await name(page, 'List the pages', 'ControlOrMeta+Enter');
  await name(page, 'Mend the links', 'ControlOrMeta+Enter');
  await name(page, '', 'Escape');
  await expect(step(page, '2')).toBeFocused();
  await keyboard.press('Escape');
  await keyboard.press('n');
  await name(page, 'Write the index');
  await keyboard.press('l');
  await expect(page.getByRole('combobox')).toBeFocused();
  await keyboard.type('mend');
  await keyboard.press('Enter');
  await expectEdges(page, '1>2 2>3');
  await keyboard.press('ControlOrMeta+z');
  await expectEdges(page, '1>2');
  await keyboard.press('ControlOrMeta+Shift+z');
  await expectEdges(page, '1>2 2>3');
  await expect(planhold.agent.start(id, '1')).rejects.toMatchObject({ status: 404 });

  await button(decisionBar(page), 'Release').press('Enter');
  await button(page.getByRole('dialog'), 'Release').press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await planhold.run('next', id)).toContain('List the pages');
  await planhold.agent.start(id, '1');
});

test('typing deletes nothing, composition is left alone, and long or right-to-left titles fit', async ({
  page,
  planhold,
}) => {
  await editing(page, planhold);
  const box = page.getByRole('textbox', { name: 'Step title' });
  const ime = await page.context().newCDPSession(page);
  const compose = async (field) => {
    await ime.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 });
    for (const key of ['Enter', 'Escape']) {
      await ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, code: key, windowsVirtualKeyCode: 229 });
    }
    await expect(field).toBeFocused();
    await ime.send('Input.insertText', { text: '日本' });
  };

  await step(page, '2').dblclick();
  for (const key of ['Backspace', 'Delete', 'Backspace']) await page.keyboard.press(key);
  await compose(box);
  await page.keyboard.press('Enter');
  await expect(step(page, '2')).toContainText('日本');
  await details(page).getByLabel('Tool').click();
  for (const key of ['Backspace', 'Delete']) await page.keyboard.press(key);
  await compose(details(page).getByLabel('Tool'));
  await page.keyboard.press('Enter');
  await page.keyboard.press('Backspace');
  await expect(page.locator('.graph-card')).toHaveCount(3);

  await step(page, '3').dblclick();
  await box.fill('اكتب التقرير عن الانقطاع '.repeat(12));
  await expect(box).toHaveCSS('direction', 'rtl');
  expect(await box.evaluate((area) => area.scrollHeight - area.clientHeight)).toBeLessThan(2);
  await box.fill('x'.repeat(400));
  await page.keyboard.press('Enter');
  const title = details(page).getByRole('textbox', { name: 'Title' });
  expect(
    await title.evaluate((area) => area.scrollWidth - area.clientWidth + area.scrollHeight - area.clientHeight),
  ).toBeLessThan(2);
});

test('a step added to a large plan comes into view once it is laid out', async ({ page, planhold }) => {
  const steps = makeSteps(5000, 'mixed');
  const plan = await planhold.agent.submit(JSON.stringify({ ...JSON.parse(chain()), steps }));
  await page.goto(`${plan.url}?step=2500`);
  await step(page, '2500').hover();
  await button(page, 'Add step').waitFor();
  const handle = await handleOf(page, '2500');
  await page.mouse.click(handle.x, handle.y);
  await expect(page.getByRole('textbox', { name: 'Step title' })).toBeInViewport();
  await name(page, 'Check the export');
  await expect(step(page, '5001')).toBeInViewport({ ratio: 0.99 });
});
