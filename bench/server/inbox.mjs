// The inbox, its search and start-up, with many plans against few.
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readPlan } from '../../dist/formats/index.js';
import { decide, decideCreation } from '../../dist/plan/rules/decide.js';
import { chain, sha256 } from '../../dist/store/chain.js';
import { openStore } from '../../dist/store/store.js';
import { makeSteps, toMarkdown } from '../make-plan.mjs';
import { report, startPlanhold, timeInTurns } from '../support/server.mjs';

const actor = { id: 'agent', name: 'Agent', role: 'agent' };
const KINDS = Array.from({ length: 50 }, (_, seed) => toMarkdown(makeSteps(5, 'mixed', seed + 1), 'standard'));

/** Straight into the store, by the server's own rules. Both sizes have 10 plans in review and 10 running. */
async function homeWith(count) {
  const home = mkdtempSync(join(tmpdir(), 'planhold-bench-'));
  const store = await openStore({ data: join(home, 'data') });
  const drafts = KINDS.map((text) => readPlan(text));
  let writes = [];
  for (let at = 0; at < count; at += 1) {
    const [id, text] = [`p${at}`, KINDS[at % KINDS.length]];
    const place = at % (count / 10);
    const draft = {
      ...drafts[at % KINDS.length],
      title: place === 5 ? `Rotate the zanzibar key ${at}` : `Nightly job ${at}`,
    };
    const context = { at: new Date(1.7e12 + at * 1000).toISOString(), actor };
    const made = decideCreation({ id, draft, hash: sha256(text), depth: place === 0 ? 'deep' : undefined }, context);
    const ended = place < 2 ? { ...made, events: [] } : decide(made.state, { type: 'cancel' }, context);
    const events = chain(id, [...made.events, ...ended.events]);
    writes.push(
      store.append({ before: null, after: ended.state, events, sources: [{ hash: sha256(text), text }], receipts: [] }),
    );
    if (writes.length < 2000) continue;
    await Promise.all(writes);
    writes = [];
  }
  await store.close();
  return home;
}

export async function manyPlans() {
  const homes = [await homeWith(100_000), await homeWith(100)];
  const restart = (home) => async () => (await startPlanhold(home)).stop({ keepHome: true });
  report('start-up with 100,000 plans against 100 (ms)', ...(await timeInTurns(homes.map(restart), 7)), 'no growth');

  const servers = [await startPlanhold(homes[0]), await startPlanhold(homes[1])];
  const inbox = (q) =>
    servers.map(
      ({ reviewer }) =>
        () =>
          Promise.all(['waiting', 'running', 'finished'].map((section) => reviewer.list({ section, q }))),
    );
  const searches = {
    'the inbox': undefined,
    'a search for a rare word': 'zanzibar',
    'for a common word': 'nightly',
    'for a word in no plan': 'quokka',
    'for two letters in no plan': 'qq',
  };
  for (const [name, q] of Object.entries(searches)) {
    report(`${name}, 100,000 plans against 100 (ms)`, ...(await timeInTurns(inbox(q), 150)), 'at most 2×');
  }
  await Promise.all(servers.map((server) => server.stop()));
}
