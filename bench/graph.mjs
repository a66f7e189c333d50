// The built app's graph against bare React Flow, in Chromium. `npm run build` comes first.
// Run: npx tsx bench/graph.mjs [open] [frames] [status] [typing] [--shape mixed|chain|fan]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright';
import { findChromium } from '../e2e/harness/chromium.ts';
import { signIn } from '../e2e/harness/gestures.ts';
import { Planhold } from '../e2e/harness/planhold.ts';
import { serveBaseline } from './graph-baseline/serve.mjs';
import { frameTime, mainThreadClock, nodePlaces, timeToGraph } from './graph-probes.mjs';
import { makeSteps, toMarkdown } from './make-plan.mjs';
import { launchUnwatched, WINDOW_MS } from './support/unwatched-browser.mjs';

const VIEWPORT = { width: 1440, height: 900 };
const SETTLE_MS = 500;
const OPENINGS = 9;
const TEXT = '[aria-label="Overview"]';
const STEPS_CHANGED = 15;
const TYPED = ' and check it against the ledger';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { shape: { type: 'string', default: 'mixed' } },
});
const planhold = new Planhold();
const browser = await chromium.launch({ executablePath: findChromium() });
let baseline;
let unwatched;
let storageState;

const rounded = (value) => Number(value.toPrecision(3));
const median = (all) => all.toSorted((a, b) => a - b)[all.length >> 1];
const submit = (count) => planhold.agent.submit(toMarkdown(makeSteps(count, values.shape), 'standard'));
const addressOf = ({ id }) => `${planhold.url}/plans/${id}`;

/** Every page is a first visit: signed in, with an empty cache. */
async function inNewPage(work) {
  const context = await browser.newContext({ viewport: VIEWPORT, storageState });
  try {
    const page = await context.newPage();
    await page.waitForTimeout(WINDOW_MS);
    return await work(page);
  } finally {
    await context.close();
  }
}

function framesAt(url, prepare) {
  return inNewPage(async (page) => {
    if (url) await timeToGraph(page, url);
    await prepare?.(page);
    const times = {};
    const clock = await mainThreadClock(page);
    for (const gesture of ['zoom', 'pan']) {
      await page.waitForTimeout(SETTLE_MS);
      const before = await clock();
      const { ms, count } = await frameTime(page, gesture);
      times[gesture] = { ms: rounded(ms), work: rounded(((await clock()) - before) / count) };
    }
    return times;
  });
}

/** Each step is chosen first, so that it is in view and in the panel when it starts and completes. */
async function statusCost(count) {
  const plan = await submit(count);
  return inNewPage(async (page) => {
    await timeToGraph(page, addressOf(plan));
    const clock = await mainThreadClock(page);
    const costs = [];
    let moved = 0;
    for (const { id } of plan.steps.slice(0, STEPS_CHANGED)) {
      await page.evaluate((step) => history.replaceState(null, '', `${location.pathname}?step=${step}`), id);
      await page.waitForTimeout(SETTLE_MS);
      const places = await nodePlaces(page);
      for (const [call, status] of [
        ['start', 'in_progress'],
        ['complete', 'completed'],
      ]) {
        const before = await clock();
        await planhold.agent[call](plan.id, id);
        await page.waitForTimeout(150);
        costs.push((await clock()) - before);
        const shown = await page.locator(`.graph [data-step-id="${id}"]`).getAttribute('data-status');
        if (shown !== status) throw new Error(`Step ${id} shows ${shown}, not ${status}`);
      }
      if ((await nodePlaces(page)) !== places) moved += 1;
    }
    return { ms: rounded(median(costs)), moved };
  });
}

/** Keystrokes in a step's title, which its card shows as they come, and then the check that leaving the field starts. */
async function typingCost(count) {
  const plan = await submit(count);
  const { id } = plan.steps[3];
  return inNewPage(async (page) => {
    await timeToGraph(page, `${addressOf(plan)}?step=${id}`);
    await page.getByRole('textbox', { name: 'Title' }).click();
    await page.keyboard.press('ControlOrMeta+End');
    await page.waitForTimeout(SETTLE_MS);
    const clock = await mainThreadClock(page);
    const costOf = async (key, waitMs) => {
      const before = await clock();
      await page.keyboard.press(key);
      await page.waitForTimeout(waitMs);
      return (await clock()) - before;
    };
    const costs = [];
    for (const key of TYPED) costs.push(await costOf(key, 80));
    const card = await page.locator(`.graph [data-step-id="${id}"]`).textContent();
    if (!card.includes(TYPED)) throw new Error(`The card of step ${id} does not show what was typed`);
    return { key: rounded(median(costs)), leaving: rounded(await costOf('Enter', 1500)) };
  });
}

const BENCHMARKS = {
  async open() {
    const visits = [
      [`${baseline.url}?steps=1`],
      [addressOf(await submit(50)), TEXT],
      [addressOf(await submit(5000)), TEXT],
    ].map(([address, beside]) => ({ address, beside, times: [] }));
    // They take turns, so a busy spell slows all alike.
    for (let round = 0; round < OPENINGS; round++)
      for (const { address, beside, times } of visits)
        times.push(await unwatched.inNewPage((page) => timeToGraph(page, address, beside)));
    const [oneNode, small, large] = visits.map(({ times }) => rounded(median(times)));
    return [
      { steps: 50, ms: small, 'React Flow with one node, ms': oneNode, ratio: rounded(small / oneNode), goal: 2.5 },
      { steps: 5000, ms: large, 'React Flow with one node, ms': oneNode, ratio: rounded(large / oneNode), goal: 4 },
    ];
  },

  async frames() {
    const address = addressOf(await submit(5000));
    const given = `${baseline.url}?steps=5000`;
    const showAll = (page) => page.getByRole('button', { name: 'Show the whole plan' }).click();
    const empty = await framesAt(null);
    const views = {
      whole: [await framesAt(address, showAll), await framesAt(given)],
      close: [await framesAt(address), await framesAt(`${given}&zoom=1`)],
    };
    return Object.entries(views).flatMap(([view, [ours, theirs]]) =>
      ['pan', 'zoom'].map((gesture) => ({
        gesture: `${gesture}, ${view}`,
        'Planhold, ms': ours[gesture].ms,
        'React Flow, ms': theirs[gesture].ms,
        'times faster (goal 6)': rounded(theirs[gesture].ms / ours[gesture].ms),
        'against empty (goal 1.3)': rounded(ours[gesture].ms / empty[gesture].ms),
        'main thread, ms': `${ours[gesture].work} / ${theirs[gesture].work}`,
      })),
    );
  },

  async typing() {
    const [small, large] = [await typingCost(50), await typingCost(5000)];
    return [
      {
        cost: 'a keystroke (goal 1.5)',
        'at 50, ms': small.key,
        'at 5,000, ms': large.key,
        ratio: rounded(large.key / small.key),
      },
      {
        cost: 'leaving the field (goal 2)',
        'at 50, ms': small.leaving,
        'at 5,000, ms': large.leaving,
        ratio: rounded(large.leaving / small.leaving),
      },
    ];
  },

  async status() {
    const [small, large] = [await statusCost(50), await statusCost(5000)];
    const ratio = rounded(large.ms / small.ms);
    return [
      {
        'at 50, ms': small.ms,
        'at 5,000, ms': large.ms,
        'ratio (goal 1.5)': ratio,
        'moved a node': small.moved + large.moved,
      },
    ];
  },
};

try {
  const unknown = positionals.find((name) => !Object.hasOwn(BENCHMARKS, name));
  if (unknown) throw new Error(`No benchmark is called ${unknown}. Choose from ${Object.keys(BENCHMARKS).join(', ')}.`);
  await planhold.start();
  baseline = await serveBaseline(join(planhold.home, 'baseline'), values.shape);
  storageState = await inNewPage(async (page) => {
    await page.goto(planhold.url);
    await signIn(page, planhold.reviewerToken);
    return page.context().storageState();
  });
  unwatched = await launchUnwatched(join(planhold.home, 'profile'), VIEWPORT, storageState.origins);
  for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) {
    console.log(`${name}, ${values.shape}`);
    console.table(await BENCHMARKS[name]());
  }
} finally {
  await Promise.all([browser.close(), unwatched?.close(), baseline?.close()]);
  await planhold.dispose();
}
