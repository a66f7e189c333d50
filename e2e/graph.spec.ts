import type { Locator, Page } from 'playwright/test';
import { makeSteps, toMarkdown } from '../bench/make-plan.mjs';
import { expect, test } from './harness/fixtures.ts';
import { button, decisionBar, details, showView, step } from './harness/gestures.ts';
import type { Planhold } from './harness/planhold.ts';
import { approvedOrders, askToStart, ORDERS_REPLAN, SEND_NOTICE, submitOrders, work } from './harness/plans.ts';

const PHASES = `# Ship the importer

## Phase 1: Prepare
- [ ] 1.1 Read the samples
- [ ] 1.2 Write the reader

## Phase 2: Release
- [ ] 2.1 Write the notes
- [ ] 2.2 Tag the version
`;

const cards = (page: Page): Locator => page.locator('.graph [data-step-id]');
const edge = (page: Page, from: string, to: string): Locator =>
  page.locator(`.graph [data-from="${from}"][data-to="${to}"]`);

async function open(page: Page, planhold: Planhold, plan: { id: string }, query = ''): Promise<void> {
  await page.goto(`${planhold.url}/plans/${plan.id}${query}`);
  await cards(page).first().waitFor();
  await decisionBar(page).waitFor();
}

/** Where each node is in the picture, wherever the camera may be. */
function places(page: Page): Promise<Record<string, string>> {
  return cards(page).evaluateAll((all) =>
    Object.fromEntries(all.map((card) => [card.dataset.stepId, card.parentElement!.style.transform])),
  );
}

/** How many of the overview's pixels have the light theme's colour for a failure. */
function redPixels(page: Page): Promise<number> {
  return page.locator('.react-flow canvas').evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red > 180 && data[at + 1]! < 70 && data[at + 3]! > 200).length;
  });
}

test('a small plan opens whole and readable, and a choice lights up its relatives', async ({ page, planhold }) => {
  await open(page, planhold, await submitOrders(planhold));
  await expect(cards(page)).toHaveCount(8);
  for (const card of await cards(page).all()) await expect(card).toBeInViewport({ ratio: 0.99 });
  expect((await step(page, '1').boundingBox())!.width).toBeGreaterThan(220);
  await expect(step(page, '6')).toContainText('Irreversible');
  await expect(step(page, '7')).not.toContainText('Irreversible');

  await step(page, '3').click();
  for (const [id, relation] of Object.entries({ 1: 'needed', 3: 'chosen', 4: 'unrelated', 8: 'waiting' })) {
    await expect(step(page, id)).toHaveAttribute('data-relation', relation);
  }
  await expect(edge(page, '1', '8')).toHaveAttribute('data-tone', 'faded');
  await page.locator('.graph').click({ position: { x: 10, y: 10 } });
  await expect(page.locator('.graph [data-relation]')).toHaveCount(0);
});

test('a status change touches one node, and a replacement appears beside the failed step', async ({
  page,
  planhold,
}) => {
  const plan = await approvedOrders(planhold, '1', '2', '4');
  await open(page, planhold, plan);
  const before = await places(page);
  const touched = await page.locator('.react-flow__viewport').evaluateHandle((viewport) => {
    const ids = new Set<string>();
    const note = ({ target }: MutationRecord) => {
      const element = target instanceof Element ? target : target.parentElement!;
      if (target !== viewport)
        ids.add(element.closest<HTMLElement>('[data-step-id]')?.dataset.stepId ?? element.tagName);
    };
    new MutationObserver((records) => records.forEach(note)).observe(viewport, {
      subtree: true,
      attributes: true,
      childList: true,
      characterData: true,
    });
    return ids;
  });
  await planhold.agent.start(plan.id, '3');
  await expect(step(page, '3')).toContainText('Running');
  expect(await touched.evaluate((ids) => [...ids])).toEqual(['3']);

  await planhold.agent.fail(plan.id, '3', { reason: 'order_notes has no primary key' });
  await planhold.agent.revise(plan.id, ORDERS_REPLAN);
  await expect(edge(page, '3', '3b')).toHaveAttribute('data-kind', 'replaces');
  await expect(step(page, '3b')).toBeInViewport({ ratio: 0.99 });
  const after = await places(page);
  expect(after['3b']!.split(',')[1]).toBe(after['3']!.split(',')[1]);
  for (const id of ['1', '2', '3', '5', '6', '7', '8']) expect(after[id]).toBe(before[id]);
});

test('a skipped step and a wait for confirmation say so', async ({ page, planhold }) => {
  const plan = await approvedOrders(planhold, '1', '2', '3');
  await planhold.reviewer.skip(plan.id, '4', 'The notice exists');
  await work(planhold, plan.id, '5');
  await open(page, planhold, plan);
  await askToStart(planhold, plan.id, '6', SEND_NOTICE);
  await expect(step(page, '4')).toContainText('Skipped');
  await expect(step(page, '6')).toHaveAccessibleName(
    '6 Email the customers. Waiting for confirmation. Irreversible. Needs step 5',
  );
});

test('Tab reaches the graph, and arrows follow its edges in either direction of layout', async ({ page, planhold }) => {
  await open(page, planhold, await submitOrders(planhold));
  await page.getByRole('tab', { name: 'Graph' }).focus();
  // The find bar and the editor's tools come first.
  for (let stops = 0; stops < 15 && (await page.locator('.graph :focus').count()) === 0; stops += 1) {
    await page.keyboard.press('Tab');
  }
  await expect(step(page, '1')).toBeFocused();
  for (const [key, id] of [
    ['ArrowDown', '3'],
    ['ArrowRight', '4'],
    ['ArrowDown', '5'],
    ['ArrowDown', '6'],
    ['ArrowUp', '5'],
  ] as const) {
    await page.keyboard.press(key);
    await expect(step(page, id)).toBeFocused();
    await expect(step(page, id)).toHaveAttribute('aria-current', 'true');
  }
  await button(page, 'Lay out left to right').click();
  await step(page, '5').press('ArrowRight');
  await expect(step(page, '6')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(step(page, '6')).not.toHaveAttribute('aria-current');
});

test('groups fold in place, and implied dependencies are dashed', async ({ page, planhold }) => {
  await open(page, planhold, await planhold.agent.submit(PHASES));
  await expect(edge(page, '1.1', '1.2')).toHaveCSS('stroke-dasharray', '4px, 4px');
  const group = cards(page).filter({ hasText: 'Release' });
  const { x, y } = (await group.boundingBox())!;
  await group.getByRole('button', { name: 'Fold group' }).click();
  await expect(step(page, '2.1')).toHaveCount(0);
  await expect(group).toContainText('0/2');
  await expect.poll(() => group.boundingBox()).toMatchObject({ x: expect.closeTo(x, 0), y: expect.closeTo(y, 0) });
  await group.getByRole('button', { name: 'Unfold group' }).click();
  await expect(step(page, '2.1')).toBeVisible();
});

test('a cycle is drawn and marked', async ({ page, planhold }) => {
  const needs = { 1: [], 2: ['1', '4'], 3: ['2'], 4: ['3'] };
  const steps = Object.entries(needs).map(([id, dependsOn]) => ({ id, title: `Part ${id}`, dependsOn }));
  await open(page, planhold, await planhold.agent.submit(toMarkdown(steps)));
  await expect(page.locator('.graph [data-tone="cycle"]')).toHaveCount(3);
  await expect(edge(page, '1', '2')).toHaveAttribute('data-tone', 'plain');
  await expect(cards(page).filter({ hasText: 'Cycle' })).toHaveCount(3);
});

test('every step of a 200-step plan is an element, at any zoom', async ({ page, planhold }) => {
  await open(page, planhold, await planhold.agent.submit(toMarkdown(makeSteps(200))));
  await expect(cards(page)).toHaveCount(200);
  expect((await step(page, '1').boundingBox())!.width).toBeGreaterThan(200);
  await button(page, 'Show the whole plan').click();
  await expect(step(page, '200')).toBeInViewport();
  await expect(cards(page)).toHaveCount(200);
});

for (const worker of ['loads', 'is missing']) {
  test(`a large plan opens on its running step, and its overview stays live, where the worker ${worker}`, async ({
    page,
    planhold,
  }) => {
    if (worker !== 'loads') await page.context().route('**/layout-worker*', (route) => route.abort());
    const steps = makeSteps(3000);
    steps[1499]!.dependsOn = [];
    const plan = await planhold.agent.submit(toMarkdown(steps, 'standard'));
    await planhold.agent.start(plan.id, '1500');
    await open(page, planhold, plan);
    await expect(step(page, '1500')).toBeInViewport();
    expect(await cards(page).count()).toBeLessThan(150);

    await button(page, 'Show the whole plan').click();
    await expect.poll(() => redPixels(page)).toBe(0);
    await planhold.agent.fail(plan.id, '1500', { reason: 'Out of disk' });
    await expect.poll(() => redPixels(page)).toBeGreaterThan(30);

    await page.evaluate(() => history.replaceState(null, '', `${location.pathname}?step=2900`));
    await expect(step(page, '2900')).toBeInViewport({ ratio: 0.99 });
    await expect(page.locator('.react-flow canvas')).toHaveCount(0);
  });
}

test('deep inside a large group, the graph names the group', async ({ page, planhold }) => {
  const steps = ['Copy', 'Verify', 'Retire'].flatMap((title) => [
    { id: title, title: `${title} the stores`, dependsOn: [] },
    ...makeSteps(120).map(({ id, dependsOn }) => ({
      id: `${title}-${id}`,
      title: `${title} store ${id}`,
      parent: title,
      dependsOn: dependsOn.map((other) => `${title}-${other}`),
    })),
  ]);
  await open(
    page,
    planhold,
    await planhold.agent.submit(JSON.stringify({ title: 'Stores', steps })),
    '?step=Verify-70',
  );
  await expect(step(page, 'Copy')).toHaveAttribute('data-folded');
  const whereabouts = page.getByRole('navigation', { name: 'Group in view' });
  await expect(whereabouts).toHaveText('Verify the stores');
  await button(whereabouts, 'Verify the stores').click();
  await expect(details(page)).toContainText('Verify the stores');
  await button(page, 'Show the whole plan').click();
  await expect(whereabouts).toBeHidden();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test('a finger pans from a card, two fingers zoom, and a tap chooses', async ({ page, planhold }) => {
    await page.goto(`${planhold.url}/plans/${(await submitOrders(planhold)).id}`);
    await showView(page, 'Graph');
    const start = (await step(page, '1').boundingBox())!;
    const [x, y] = [start.x + start.width / 2, start.y + start.height / 2];
    const session = await page.context().newCDPSession(page);
    const swipe = async (fingers: (distance: number) => { x: number; y: number }[]): Promise<void> => {
      for (const distance of [0, 20, 40, 60]) {
        await session.send('Input.dispatchTouchEvent', {
          type: distance ? 'touchMove' : 'touchStart',
          touchPoints: fingers(distance),
        });
      }
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    };
    await swipe((distance) => [{ x, y: y + distance }]);
    await expect.poll(async () => (await step(page, '1').boundingBox())!.y).toBeGreaterThan(start.y + 30);
    await swipe((distance) => [-1, 1].map((side) => ({ x, y: y + 60 + side * (40 + distance / 4) })));
    await expect.poll(async () => (await step(page, '1').boundingBox())!.width).toBeGreaterThan(start.width * 1.1);
    await step(page, '1').tap();
    await expect(page).toHaveURL(/step=/);
  });
});
