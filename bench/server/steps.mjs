// What a step's calls cost: against the plan's size, against a bare route, and over a long life.
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { makeSteps, toMarkdown } from '../make-plan.mjs';
import { median, report, startPlanhold, startProgram, timeInTurns, usageOf } from '../support/server.mjs';
import { openWorker } from './workers.mjs';

const WORKERS = 32;
const STEPS_A_WORKER = 100;

async function submit({ agent }, steps, shape) {
  return (await agent.submit(toMarkdown(makeSteps(steps, shape), 'standard'))).id;
}

export async function againstSize() {
  const server = await startPlanhold();
  const worker = await openWorker(server.url);
  for (const shape of ['mixed', 'chain', 'fan']) {
    const small = [];
    for (let plan = 0; plan < 20; plan += 1) small.push(await submit(server, 50, shape));
    const large = await submit(server, 5000, shape);
    const tasks = [
      (at) => worker.runStep(large, at + 1),
      (at) => worker.runStep(small[Math.floor(at / 50)], (at % 50) + 1),
    ];
    report(
      `start and complete at 5,000 steps against 50, ${shape} (ms)`,
      ...(await timeInTurns(tasks, 1000)),
      'at most 1.5×',
    );
  }
  worker.close();
  await server.stop();
}

/** Each worker has a plan of its own, which leaves a group commit the least to merge. */
export async function callsASecond(servers, { isBare, withKeys } = {}) {
  const crew = [];
  for (let at = 0; at < WORKERS; at += 1) {
    const server = servers[at % servers.length];
    crew.push({
      plan: isBare ? 'plan' : await submit(server, STEPS_A_WORKER),
      worker: await openWorker(server.url, { withKeys }),
    });
  }
  const began = performance.now();
  await Promise.all(
    crew.map(async ({ plan, worker }) => {
      for (let step = 1; step <= STEPS_A_WORKER; step += 1) await worker.runStep(plan, step);
      worker.close();
    }),
  );
  return (WORKERS * STEPS_A_WORKER * 2) / ((performance.now() - began) / 1000);
}

export async function againstBareRoute() {
  const ours = await startPlanhold();
  const bare = await startProgram([fileURLToPath(new URL('bare-server.mjs', import.meta.url))]);
  const rates = { plain: [], withKeys: [], bare: [] };
  for (let round = 0; round < 5; round += 1) {
    rates.plain.push(await callsASecond([ours]));
    rates.bare.push(await callsASecond([bare], { isBare: true }));
    rates.withKeys.push(await callsASecond([ours], { withKeys: true }));
  }
  report(
    'step calls a second, 32 workers, against a bare route',
    median(rates.plain),
    median(rates.bare),
    'at least 0.7×',
  );
  report("the same with the client's idempotency keys", median(rates.withKeys), median(rates.bare), '');
  await Promise.all([ours.stop(), bare.stop()]);
}

export async function overALongLife() {
  const server = await startPlanhold();
  await sleep(15_000);
  report('memory of an idle server (MB)', usageOf(server.pid).megabytes, undefined, 'under 120');
  const after = async (events) => {
    for (let done = 0; done < events; done += WORKERS * STEPS_A_WORKER * 2) await callsASecond([server]);
    const { megabytes } = usageOf(server.pid);
    return megabytes;
  };
  const [early, late] = [await after(50_000), await after(150_000)];
  report('memory under load after 200,000 events against 50,000 (MB)', late, early, 'flat');
  await sleep(15_000);
  report('memory 15 s after that (MB)', usageOf(server.pid).megabytes, undefined, 'under 120');
  await server.stop();
}
