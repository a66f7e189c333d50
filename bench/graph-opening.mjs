// From an address to a usable graph, for bench/graph.mjs.
import { setTimeout as sleep } from 'node:timers/promises';
import { timeToGraph } from './graph-probes.mjs';

const ROUNDS = 3;
const OUR_RUNS_A_ROUND = 3;
const LIBRARIES = ['d3-dag', 'elk', 'dagre'];
const LONGEST_OPEN_MS = 90_000;

/** The times for each of our addresses, then the baseline's. They take turns, so a busy spell slows all alike. */
export async function openTimes({ inNewPage }, addresses, baselineAddress) {
  const open = (address) => inNewPage((page) => timeToGraph(page, address));
  const [ours, theirs] = [addresses.map(() => []), []];
  for (let round = 0; round < ROUNDS; round++) {
    theirs.push(await open(baselineAddress));
    for (let run = 0; run < OUR_RUNS_A_ROUND; run++) {
      for (const [index, address] of addresses.entries()) ours[index].push(await open(address));
    }
  }
  return [...ours, theirs];
}

/** Each has one try, which is given up once it is slower than the best. */
export async function fastestLibrary({ inNewPage }, addressWith) {
  let best = { ms: LONGEST_OPEN_MS };
  for (const library of LIBRARIES) {
    const outcome = await inNewPage((page) =>
      Promise.race([
        timeToGraph(page, addressWith(library)).catch(({ message }) => message.split('\n')[0]),
        sleep(best.ms, 'slower', { ref: false }),
      ]),
    );
    console.log(`  ${library}: ${typeof outcome === 'number' ? `${Math.round(outcome)} ms` : outcome}`);
    if (outcome < best.ms) best = { library, ms: outcome };
  }
  if (!best.library) throw new Error('No library laid the plan out');
  return best.library;
}
