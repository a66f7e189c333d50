// Scrubbing a run of 10,000 events in the built app: `npm run build`, then `npx tsx bench/replay.mjs`.
import { chromium } from 'playwright';
import { findChromium } from '../e2e/harness/chromium.ts';
import { signIn } from '../e2e/harness/gestures.ts';
import { RecordsClient } from '../src/client/index.ts';
import { Scene } from '../src/plan/testing/scene.ts';
import { chain } from '../src/store/chain.ts';
import { writeEventsFile } from '../src/store/events-file.ts';
import { makeSteps } from './make-plan.mjs';
import { median, percentile, report, startPlanhold, TOKENS, timeInTurns } from './support/server.mjs';

const EVENTS = 10_000;
const MOVES = 60;

/** Tool calls make up the events that starts and completions do not. */
function runOf(count) {
  const steps = makeSteps(count);
  const text = JSON.stringify({ steps });
  const scene = new Scene(text);
  for (const { id } of steps) {
    scene.start(id);
    const step = scene.events.at(-1).data.step;
    for (let call = 2; call < EVENTS / count; call += 1)
      scene.agent('note_call', { step, tool: 'Read', summary: `file ${call}` });
    scene.agent('complete', { step: id });
  }
  const events = chain(scene.state.id, scene.events).map(({ event }) => event);
  const { seq, hash } = events.at(-1);
  return writeEventsFile({ plan: scene.state.id, seq, hash, sources: { [scene.state.source.hash]: text }, events });
}

/** Runs in the page. Each move is made as a frame begins, and timed until that frame has been drawn. */
async function scrub(positions) {
  const slider = document.querySelector('input[type=range]');
  const { set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value');
  const times = [];
  for (const position of positions) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    set.call(slider, position);
    slider.dispatchEvent(new Event('input', { bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now() - began);
    if (!document.querySelector(`[data-seq="${position}"]`)) throw new Error(`The page is not at event ${position}`);
  }
  return times;
}

const server = await startPlanhold();
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const cpuMs = async () =>
    1000 * (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
  await page.goto(server.url);
  await signIn(page, TOKENS.reviewer);
  for (const count of [100, 5000]) {
    const { id, url, seq } = await new RecordsClient(server.reviewer).import(runOf(count));
    if (seq < EVENTS) throw new Error(`The run has only ${seq} events`);
    await page.goto(`${url}/record`);
    await page.locator('[data-step-id]').first().waitFor();
    const moves = {
      'a drag': Array.from({ length: MOVES }, (_, move) => 4000 + move * 10),
      'far jumps': Array.from({ length: MOVES }, (_, move) => 1 + ((move * 6180) % EVENTS)),
    };
    for (const [name, positions] of Object.entries(moves)) {
      const before = await cpuMs();
      const times = await page.evaluate(scrub, positions);
      report(`${count} steps, ${name}: the page's CPU ms a move`, ((await cpuMs()) - before) / MOVES, undefined, '');
      const [asking] = await timeInTurns([(round) => server.reviewer.plan(id, { at: positions[round] })], 7);
      report(`${count} steps, ${name}: median ms`, median(times), asking, 'under 50');
      report(`${count} steps, ${name}: 95th percentile`, percentile(times, 0.95), undefined, '');
    }
  }
} finally {
  await browser.close();
  await server.stop();
}
