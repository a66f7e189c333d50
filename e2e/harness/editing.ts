// What a reviewer does in the editor, with a real pointer and real keys.
import { expect, type Locator, type Page } from 'playwright/test';
import type { Plan } from '../../src/client/index.ts';
import { button, decisionBar, step, submitDialog } from './gestures.ts';
import type { Planhold } from './planhold.ts';

export interface Point {
  x: number;
  y: number;
}

/** A deep plan in which each step waits for the one before it. */
export function chain(...titles: string[]): string {
  const steps = titles.map((title, at) => ({ id: String(at + 1), title, dependsOn: at > 0 ? [String(at)] : [] }));
  return JSON.stringify({
    title: 'Report on the outage',
    goal: 'Explain the outage',
    doneWhen: 'The report is written',
    depth: 'deep',
    steps,
  });
}

export const REPORT = chain('Read the logs', 'Find the cause', 'Write the report');

export async function openEditor(page: Page, { url }: Plan): Promise<void> {
  await page.goto(url);
  await page.locator('.graph-card').first().waitFor();
  await button(page, 'Add step').waitFor();
}

export async function editing(page: Page, planhold: Planhold, file = REPORT): Promise<Plan> {
  const plan = await planhold.agent.submit(file);
  await openEditor(page, plan);
  return plan;
}

export async function centreOf(target: Locator): Promise<Point> {
  const box = (await target.boundingBox())!;
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function edge(page: Page, from: string, to: string): Locator {
  return page.locator(`.graph-edge[data-from="${from}"][data-to="${to}"]`);
}

export function middleOfEdge(page: Page, from: string, to: string): Promise<Point> {
  return edge(page, from, to)
    .locator('path')
    .first()
    .evaluate((path: SVGPathElement) => {
      const { x, y } = path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM()!);
      return { x, y };
    });
}

/** `1>2 2>3`, in any order. */
export async function expectEdges(page: Page, expected: string): Promise<void> {
  const drawn = (): Promise<string[]> =>
    page
      .locator('.graph-edge')
      .evaluateAll((edges) => edges.map(({ dataset }) => `${dataset.from}>${dataset.to}`).sort());
  await expect.poll(drawn).toEqual(expected.split(' ').filter(Boolean).sort());
}

/** Leaves the button down. */
export async function drag(page: Page, from: Point, to: Point): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
}

export async function handleOf(page: Page, id: string): Promise<Point> {
  await step(page, id).hover();
  const uid = await step(page, id).getAttribute('data-uid');
  return centreOf(page.locator(`[data-handle=awaited][data-step="${uid}"]`));
}

export async function name(page: Page, title: string, key = 'Enter'): Promise<void> {
  await expect(page.getByRole('textbox', { name: 'Step title' })).toBeFocused();
  await page.keyboard.type(title);
  await page.keyboard.press(key);
}

export async function rename(page: Page, id: string, title: string): Promise<void> {
  await step(page, id).dblclick();
  await name(page, title);
}

export async function save(page: Page, how = 'Save edits', note?: string): Promise<void> {
  await button(decisionBar(page), how).click();
  await submitDialog(page, how, note);
}
