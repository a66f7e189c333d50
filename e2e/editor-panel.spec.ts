import { expectNoViolation } from './harness/accessibility.ts';
import { chain, editing, expectEdges, middleOfEdge, name, rename, save } from './harness/editing.ts';
import { expect, test } from './harness/fixtures.ts';
import { button, decisionBar, details, expectPlanStatus, step, submitDialog } from './harness/gestures.ts';
import { smallPlan, work } from './harness/plans.ts';

test.use({ reducedMotion: 'reduce' });

test('findings offer their fix, and every field is edited in the text', async ({ page, planhold }) => {
  const steps = [
    { id: '1', title: 'Read the logs', dependsOn: ['2'] },
    { id: '2', title: 'Find the cause', dependsOn: ['1', '9'] },
  ];
  const plan = await editing(page, planhold, JSON.stringify({ title: 'Outage', depth: 'deep', steps }));
  const panel = details(page);
  await button(panel, 'Stop 1 waiting for 2').click();
  await expect(button(page, 'Approve with edits')).toBeDisabled();
  await button(panel, 'Drop the reference').click();
  await button(panel, 'Write the goal').click();
  await page.keyboard.type('Explain it');
  for (const [section, ...cells] of [
    ['Done when', 'It is written'],
    ['Assumption', 'Logs are kept'],
    ['Flag', 'Ask the team'],
    ['Risk', 'Gaps', 'Ask around', 'h'],
    ['API', 'loki', '3.x', 'Query'],
    ['File', 'report.md', 'c'],
    ['Notes', 'Blameless'],
  ]) {
    await button(panel, `Add: ${section}`).click();
    for (const cell of cells) await page.keyboard.type(cell).then(() => page.keyboard.press('Tab'));
  }
  await button(panel, 'Edit: About').click();
  await page.keyboard.type(' report');
  await panel.getByLabel('Attempts').fill('5');
  await panel.getByLabel('Lines of code').fill('40');

  await step(page, '2').click();
  await panel.getByRole('textbox', { name: 'Title' }).fill('Name the cause');
  await expect(step(page, '2')).toContainText('Name the cause');
  const texts = {
    Description: 'One *sentence*',
    Tool: 'grep',
    Risk: 'low',
    'Done when': 'Named',
    'Waits for': 'The team',
    Id: '2x',
  };
  for (const [label, text] of Object.entries(texts))
    await panel.getByRole('textbox', { name: label, exact: true }).fill(text);
  await button(panel, 'Mark irreversible').click();
  await save(page, 'Approve with edits');

  expect(await planhold.agent.plan(plan.id)).toMatchObject({
    status: 'active',
    revision: 2,
    title: 'Outage report',
    goal: 'Explain it',
    doneWhen: 'It is written',
    assumptions: ['Logs are kept'],
    flags: [{ kind: 'other', text: 'Ask the team' }],
    risks: [{ risk: 'Gaps', mitigation: 'Ask around', severity: 'high' }],
    apis: [{ name: 'loki', versionRequirement: '3.x', purpose: 'Query' }],
    files: [{ path: 'report.md', changeType: 'create' }],
    notes: 'Blameless',
    maxAttempts: 5,
    estimatedLoc: 40,
    steps: [
      { dependsOn: [] },
      {
        id: '2x',
        title: 'Name the cause',
        description: 'One *sentence*',
        tool: 'grep',
        risk: 'low',
        doneWhen: 'Named',
        waitsFor: 'The team',
        irreversible: true,
        dependsOn: ['1'],
      },
    ],
  });
});

test('the source and the graph follow each other, and an error stands on its line', async ({ page, planhold }) => {
  const plan = await editing(page, planhold);
  await button(page, 'Source').click();
  const source = page.getByRole('textbox', { name: 'Plan source' });
  await source.press('ControlOrMeta+End');
  await page.keyboard.type('4. Share the report\n   - Depends on: step 7');
  await expect(page.locator('.cm-lintRange-error')).toHaveText(/Depends on: step 7/);
  await expect(page.getByRole('alert')).toContainText('no step of this plan');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('2');
  await expectEdges(page, '1>2 2>3 2>4');
  await expect(page.locator('.cm-lintRange-error')).toHaveCount(0);
  await expect(step(page, '4')).toHaveAttribute('aria-current', 'true');

  await rename(page, '1', 'Collect the logs');
  await expect(source).toContainText('1. Collect the logs');
  await expect(page.locator('.cm-activeLine')).toHaveText('1. Collect the logs');
  await save(page);
  const { steps } = await planhold.agent.plan(plan.id);
  expect(steps.slice(0, 3).map(({ uid }) => uid)).toEqual(plan.steps.map(({ uid }) => uid));
  expect(steps[3]).toMatchObject({ title: 'Share the report', dependsOn: ['2'] });
});

test('a template and a copy of a finished run are drafts until released', async ({ page, planhold }) => {
  const old = await planhold.agent.submit(smallPlan('Summarise the logs'));
  await work(planhold, old.id, '1', '2');
  for (const [start, count] of [
    ['Ship a release', 5],
    ['Summarise the logs', 2],
  ] as const) {
    await page.goto(planhold.url);
    await button(page, 'New plan').click();
    await page.getByRole('dialog').getByText(start).click();
    await button(page, 'Create draft').click();
    await expectPlanStatus(page, 'draft');
    await expect(page.locator('[data-step-id][data-status=pending]')).toHaveCount(count);
  }
  const id = page.url().split('/').at(-1)!;
  await expect(planhold.agent.start(id, '1')).rejects.toMatchObject({ code: 'awaiting_review' });
  await button(decisionBar(page), 'Release').click();
  await submitDialog(page, 'Release');
  await work(planhold, id, '1', '2');
});

test('editing has no accessibility violation, light or dark', async ({ page, planhold }) => {
  const check = async (screen) => {
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      await expectNoViolation(page, `${screen}, ${colorScheme}`);
    }
  };
  await button(page, 'New plan').click();
  await page.getByRole('dialog').waitFor();
  await check('new plan');
  const plan = await editing(page, planhold);
  await button(page, 'Source').click();
  await page.getByRole('textbox', { name: 'Plan source' }).waitFor();
  await rename(page, '2', 'Name the cause');
  await page.keyboard.press('n');
  await check('naming a step, beside the source');
  await name(page, 'Check the cause');
  await page.keyboard.press('l');
  await check('picking a dependency');
  await page.keyboard.press('Escape');
  await planhold.agent.revise(plan.id, chain('Read the logs', 'Guess the cause', 'Write the report'));
  const onEdge = await middleOfEdge(page, '1', '2');
  await page.mouse.click(onEdge.x, onEdge.y);
  await button(page, 'Close the source').click();
  await button(details(page), 'Add: Risk').click();
  await button(page, 'Keep mine').waitFor();
  await check('an edge, a conflict and a list');
  await button(page, 'Approve with edits').click();
  await check('approving');
});
