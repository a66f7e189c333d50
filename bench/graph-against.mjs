// Opens 5,000 steps in this build and in other built checkouts, in turns, so that a busy machine slows all alike.
// Run: npx tsx bench/graph-against.mjs ../planhold-previous [--runs 9]
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { ROOT } from '../e2e/harness/planhold.ts';
import { timeToGraph } from './graph-probes.mjs';
import { makeSteps, toMarkdown } from './make-plan.mjs';
import { launchUnwatched } from './support/unwatched-browser.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '9' } },
});
const median = (all) => all.toSorted((a, b) => a - b)[all.length >> 1];
const builds = [];
let browser;

try {
  for (const root of [ROOT, ...positionals]) {
    const { Planhold } = await import(pathToFileURL(resolve(root, 'e2e/harness/planhold.ts')));
    const build = { root, planhold: new Planhold(), times: [] };
    builds.push(build);
    await build.planhold.start();
    const { url, agent, reviewer, reviewerToken } = build.planhold;
    const plan = await agent.submit(toMarkdown(makeSteps(5000, 'mixed'), 'standard'));
    const session = JSON.stringify(await reviewer.signIn(reviewerToken));
    build.address = `${url}/plans/${plan.id}`;
    build.storage = { origin: url, localStorage: [{ name: 'planhold:session', value: session }] };
  }
  const origins = builds.map(({ storage }) => storage);
  browser = await launchUnwatched(join(builds[0].planhold.home, 'profile'), { width: 1440, height: 900 }, origins);
  for (let run = 0; run < Number(values.runs); run++) {
    for (const { address, times } of builds) times.push(await browser.inNewPage((page) => timeToGraph(page, address)));
  }
  console.table(
    builds.map(({ root, times }) => ({
      build: root,
      'median, ms': Math.round(median(times)),
      'fastest, ms': Math.round(Math.min(...times)),
      'this build takes': `${(median(builds[0].times) / median(times)).toFixed(2)} times as long`,
    })),
  );
} finally {
  await browser?.close();
  await Promise.all(builds.map(({ planhold }) => planhold.dispose()));
}
