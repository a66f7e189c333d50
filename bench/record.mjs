// The record of a run of 20,000 calls, beside one of 200: `npm run bench -- record`.
import { chromium } from 'playwright';
import { findChromium } from '../e2e/harness/chromium.ts';
import { signIn } from '../e2e/harness/gestures.ts';
import { RecordsClient } from '../src/client/index.ts';
import { hashOfEntries } from '../src/plan/api/activity.ts';
import { AGENT, Scene, step } from '../src/plan/testing/scene.ts';
import { observe } from '../src/run/observe.ts';
import { NEW_RUN } from '../src/run/run-state.ts';
import { chain } from '../src/store/chain.ts';
import { writeEventsFile } from '../src/store/events-file.ts';
import { median, report, startPlanhold, TOKENS } from './support/server.mjs';

const STEPS = 20;
const FILES = 200;
const MOVES = 20;

/** Every fourth call adds a line to one of 200 files, one in fifty fails, and the rest read. */
function callOf(number, count) {
  const edit = Math.floor(number / 4);
  const path = `src/part-${Math.floor((number * STEPS) / count)}/file-${edit % (FILES / STEPS)}.ts`;
  const start = { type: 'start', key: 'call', callId: `call-${number}`, worker: null, clues: {}, paths: [path] };
  if (number % 50 === 49) {
    const failing = { ...start, tool: 'Bash', summary: `npm test -- ${path}`, paths: [], changes: true };
    return { start: failing, outcome: 'failed', exitCode: 1, error: `Expected ${number} to be 0` };
  }
  const changes = number % 4 === 0;
  return { start: { ...start, tool: changes ? 'Edit' : 'Read', summary: path, changes }, outcome: 'ok' };
}

function runOf(count) {
  const steps = Array.from({ length: STEPS }, (_, at) => step(`${at + 1}`, '', { files: [`src/part-${at}/`] }));
  const text = JSON.stringify({ steps });
  const scene = new Scene(text);
  const [calls, patches, versions] = [[], {}, new Map()];
  let run = NEW_RUN;
  for (let number = 0; number < count; number += 1) {
    const end = { type: 'end', key: 'call', durationMs: 500, ...callOf(number, count) };
    if (end.start.tool === 'Edit') {
      const [path, id] = [end.start.summary, String(number).padStart(6, '0')];
      const version = versions.get(path) ?? 0;
      versions.set(path, version + 1);
      const [before, after] = [version, version + 1].map((one) => ({ mode: '100644', id: `v${one}` }));
      const patch = `@@ -0,0 +1,1 @@\n+export const value${number} = ${number};\n`;
      patches[id] = [{ path, before, after, additions: 1, deletions: 0, isBinary: false, patch }];
      Object.assign(end, { paths: [path], checkpoint: { id, files: patches[id], uncovered: [], overlaps: false } });
    }
    scene.minute = number / 60;
    const seen = observe(scene.state, run, end, scene.context(AGENT).at);
    run = seen.run;
    for (const entry of seen.entries) calls[entry.seq - 1] = entry;
    if (seen.events.length > 0) scene.agent('observe', { events: seen.events });
  }
  const seal = { after: 0, upTo: count, hash: hashOfEntries(calls), calls: run.calls };
  scene.agent('observe', { events: [{ type: 'activity_sealed', data: seal }] });
  const events = chain(scene.state.id, scene.events).map(({ event }) => event);
  const { seq, hash } = events.at(-1);
  const sources = { [scene.state.source.hash]: text };
  return writeEventsFile({ plan: scene.state.id, seq, hash, sources, events, calls, changes: { patches, undos: [] } });
}

/** Runs in the page. Each move is timed until its frame has been drawn. */
async function scrub(moves) {
  const slider = document.querySelector('input[type=range]');
  const { set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value');
  const times = [];
  for (let move = 0; move < moves; move += 1) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    set.call(slider, Math.floor(slider.max * 0.8) + move);
    slider.dispatchEvent(new Event('input', { bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now() - began);
  }
  return times;
}

async function measure(page, { reviewer }, count) {
  const records = new RecordsClient(reviewer);
  const { id, url } = await records.import(runOf(count));
  const figures = {};
  const timed = async (name, task) => {
    const began = performance.now();
    const result = await task();
    figures[name] = performance.now() - began;
    return result;
  };
  const open = (address) => page.goto(address).then(() => page.locator('[data-outcome]').first().waitFor());
  const show = async (name, selector) => {
    await page.getByRole('tab', { name }).click();
    await page.locator(selector).first().waitFor();
  };
  await timed('export the report, ms', () => reviewer.export(id, 'report'));
  figures['the HTML file, MB'] =
    (await timed('export the HTML file, ms', () => reviewer.export(id, 'html'))).length / 1e6;
  await timed('open a share link, ms', async () => open((await records.share(id)).url));
  await timed('open the record, ms', () => open(`${url}/record`));
  figures['step through the calls, median ms'] = median(await page.evaluate(scrub, MOVES));
  await timed('show the diff so far, ms', () => show('Changes', 'article'));
  figures['step through the diff, median ms'] = median(await page.evaluate(scrub, MOVES));
  await timed('show the timeline, ms', () => show('Timeline', '[data-span=calls]'));
  await timed('show the report, ms', () => show('Report', 'dl'));
  return figures;
}

const server = await startPlanhold();
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(server.url);
  await signIn(page, TOKENS.reviewer);
  const [short, long] = [await measure(page, server, 200), await measure(page, server, 20_000)];
  for (const [name, figure] of Object.entries(long)) report(name, figure, short[name], '');
} finally {
  await browser.close();
  await server.stop();
}
