// From sending an approval to its agent's reading the answer, alone and in a crowd.
import { setTimeout as sleep } from 'node:timers/promises';
import { makeSteps, toMarkdown } from '../make-plan.mjs';
import { median, percentile, report, startPlanhold, usageOf } from '../support/server.mjs';

const CROWD = 2000;
const DECISIONS = 200;
const PLAN = toMarkdown(makeSteps(8));

async function decisionTime({ agent, reviewer }) {
  const { id } = await agent.submit(PLAN);
  const heard = agent.next(id, { wait: 55 }).then(() => performance.now());
  await sleep(10);
  const began = performance.now();
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  return (await heard) - began;
}

export async function decisionToAgent() {
  const [alone, crowded] = [await startPlanhold(), await startPlanhold()];
  const plans = [];
  for (let at = 0; at < CROWD; at += 1) {
    await alone.agent.submit(PLAN);
    plans.push((await crowded.agent.submit(PLAN)).id);
  }
  const before = usageOf(crowded.pid);
  for (const [at, id] of plans.entries()) {
    crowded.agent.next(id, { wait: 55 }).catch(() => {});
    if (at % 50 === 0) await sleep(20);
  }
  await sleep(2000);
  const waiting = usageOf(crowded.pid);

  const times = { alone: [], crowded: [] };
  for (let round = 0; round < DECISIONS; round += 1) {
    times.alone.push(await decisionTime(alone));
    times.crowded.push(await decisionTime(crowded));
  }
  await sleep(15_000);
  const resting = usageOf(crowded.pid);
  await sleep(10_000);
  report('decision to agent, 95th percentile (ms)', percentile(times.alone, 0.95), undefined, 'under 100');
  report(
    'decision to agent with 2,000 waiting against one, median (ms)',
    median(times.crowded),
    median(times.alone),
    'at most 2×',
  );
  report('memory for each waiter (KB)', ((waiting.megabytes - before.megabytes) * 1024) / CROWD, undefined, 'under 50');
  report('CPU in 10 s with 2,000 waiting (ms)', usageOf(crowded.pid).cpuMs - resting.cpuMs, undefined, 'none');
  await Promise.all([alone.stop(), crowded.stop()]);
}
