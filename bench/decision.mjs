// How long a decision takes to reach the agent that waits for it: from sending the approval to reading the answer.
import { setTimeout as sleep } from 'node:timers/promises';
import { makeSteps, toMarkdown } from './make-plan.mjs';
import { percentile, startPlanhold } from './support/server.mjs';

const DECISIONS = 200;
const PLAN = toMarkdown(makeSteps(20));
const { agent, reviewer, stop } = await startPlanhold();

const heard = [];
const bare = [];
for (let round = 0; round < DECISIONS; round += 1) {
  const { id } = await agent.submit(PLAN);
  const answer = agent.next(id, { wait: 55 }).then(() => performance.now());
  await sleep(10);
  let began = performance.now();
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  heard.push((await answer) - began);
  began = performance.now();
  await agent.me();
  bare.push(performance.now() - began);
}
await stop();

const row = (times) => ({
  'median ms': +percentile(times, 0.5).toFixed(1),
  'p95 ms': +percentile(times, 0.95).toFixed(1),
});
console.table({ 'decision to agent (goal: p95 under 100)': row(heard), 'baseline: an empty call': row(bare) });
