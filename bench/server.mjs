// The server's benchmarks: node bench/server.mjs [size] [calls] [waiting] [inbox] [memory] [postgres]. Build first.
import { register } from 'tsx/esm/api';
import { manyPlans } from './server/inbox.mjs';
import { againstBareRoute, againstSize, callsASecond, overALongLife } from './server/steps.mjs';
import { decisionToAgent } from './server/waiting.mjs';
import { median, report, startPlanhold } from './support/server.mjs';

async function onPostgres() {
  register();
  const postgres = await (await import('../src/store/testing/postgres.ts')).startPostgres();
  const server = await startPlanhold(undefined, '--database', await postgres.newDatabase());
  const embedded = await startPlanhold();
  const rates = [[], []];
  for (let round = 0; round < 3; round += 1) {
    for (const [at, one] of [server, embedded].entries()) rates[at].push(await callsASecond([one]));
  }
  report('step calls a second on PostgreSQL against SQLite', ...rates.map(median), '');
  await Promise.all([server.stop(), embedded.stop()]);
  postgres.remove();
}

const BENCHMARKS = {
  size: againstSize,
  calls: againstBareRoute,
  waiting: decisionToAgent,
  inbox: manyPlans,
  memory: overALongLife,
  postgres: onPostgres,
};

console.log('| what | Planhold | baseline | ratio | goal |\n|---|---|---|---|---|');
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS)) await BENCHMARKS[name]();
