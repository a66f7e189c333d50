// The built app's graph against React Flow with a layout library, in Chromium. `npm run build` comes first.
// Run: npx tsx bench/graph.mjs [open-500] [open-5000] [frames] [status] [typing] [--shape mixed|chain|fan]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright';
import { findChromium } from '../e2e/harness/chromium.ts';
import { signIn } from '../e2e/harness/gestures.ts';
import { Planhold } from '../e2e/harness/planhold.ts';
import { serveBaseline } from './graph-baseline/serve.mjs';
import { fastestLibrary, openTimes } from './graph-opening.mjs';
import { frameTime, mainThreadClock, nodePlaces, timeToGraph } from './graph-probes.mjs';
import { makeSteps, toMarkdown } from './make-plan.mjs';
import { launchUnwatched, WINDOW_MS } from './support/unwatched-browser.mjs';

const VIEWPORT = { width: 1440, height: 900 };
const SETTLE_MS = 500;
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
  async 'open-500'() {
    const addresses = [addressOf(await submit(500)), `${baseline.url}?steps=1&layout=given`];
    const times = await openTimes(unwatched, addresses, `${baseline.url}?steps=500&layout=dagre`);
    const [ours, oneNode, dagre] = times.map(median).map(rounded);
    return [
      {
        'Planhold, ms': ours,
        'React Flow and dagre, ms': dagre,
        'times faster (goal 10)': rounded(dagre / ours),
        'React Flow with one node, ms': oneNode,
      },
    ];
  },

  async 'open-5000'() {
    const addressWith = (library) => `${baseline.url}?steps=5000&layout=${library}`;
    const library = await fastestLibrary(unwatched, addressWith);
    const addresses = [addressOf(await submit(50)), addressOf(await submit(5000))];
    const [small, ours, theirs] = (await openTimes(unwatched, addresses, addressWith(library)))
      .map(median)
      .map(rounded);
    const ratios = { 'times faster (goal 20)': rounded(theirs / ours), 'against 50 (goal 3)': rounded(ours / small) };
    return [{ 'Planhold, ms': ours, 'at 50, ms': small, [`React Flow and ${library}, ms`]: theirs, ...ratios }];
  },

  async frames() {
    const address = addressOf(await submit(5000));
    const given = `${baseline.url}?steps=5000&layout=given`;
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
