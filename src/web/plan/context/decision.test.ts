import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPlan } from '../../../formats/index.ts';
import { Problem } from '../../../plan/model/problem.ts';
import { decide, decideCreation } from '../../../plan/rules/decide.ts';
import { stepView } from '../../../plan/views/plan-view.ts';
import { asksOf } from '../../../plan/views/summary.ts';
import { whyOutdated } from '../decisions/outdated.ts';
import { planActs, stepActs } from './decision.ts';

const by = (role) => ({ at: '2026-01-01T00:00:00.000Z', actor: { id: role, name: role, role } });
const asAgent = (state, command) => decide(state, command, by('agent')).state;
const asReviewer = (state, command) => decide(state, command, by('reviewer')).state;
const file = (text) => ({ draft: readPlan(text), hash: text });
const created = (text) => decideCreation({ id: 'p', ...file(text) }, by('agent')).state;

const ORDERS = readFileSync('examples/orders-migration.md', 'utf8');
const PHASES = '# Tidy\n\n## Phase 1: Look\n\n- [ ] List\n- [ ] Count\n\n## Phase 2: Act\n\n- [ ] Drop the table\n';

function commandOf(state, { act, step }) {
  const { revision } = state;
  if (['approve', 'request_changes', 'reject'].includes(act)) return { type: 'review', revision, decision: act };
  if (['confirm', 'decline', 'revoke'].includes(act)) {
    return { type: 'confirm', step, decision: act, fingerprint: stepView(state, step).fingerprint };
  }
  if (act === 'mark' || act === 'clear') return { type: 'mark', step, revision, irreversible: act === 'mark' };
  if (act === 'resume' || act === 'unblock') return { type: 'resume', hold: act === 'resume' ? 'pause' : 'block' };
  if (act === 'redirect') return { type: act, revision, goal: `Goal ${revision}` };
  if (act === 'pivot') return { type: act, step, revision, title: 'Another way' };
  if (act === 'unexpected') return { type: 'comment', kind: act, step, text: 'Odd' };
  return { type: act, step, reason: 'because' };
}

function offers(state) {
  const onSteps = state.content.steps.flatMap(({ uid }) => stepActs(state, uid).map((act) => ({ act, step: uid })));
  return [...planActs(state).map((act) => ({ act, step: undefined })), ...onSteps];
}

const ANSWERS = { review: 'request_changes', blocked: 'unblock', confirmation: 'confirm', flagged: 'keep' };

test('the rules accept whatever the page offers, and the page offers an answer to whatever is asked', () => {
  const moves = fc.array(fc.tuple(fc.constantFrom('offer', 'work', 'work', 'fail'), fc.nat()), {
    minLength: 40,
    maxLength: 60,
  });
  const property = fc.property(fc.constantFrom(ORDERS, PHASES), moves, (text, played) => {
    let state = asReviewer(created(text), { type: 'review', revision: 1, decision: 'approve' });
    for (const [move, pick] of played) {
      const offered = offers(state);
      const outcomes = offered.map((offer) => decide(state, commandOf(state, offer), by('reviewer')));
      expect(outcomes.flatMap(({ refusal }) => refusal ?? [])).toEqual([]);
      for (const { kind } of asksOf(state)) expect(offered.map(({ act }) => act)).toContain(ANSWERS[kind]);

      const step = state.content.steps[pick % state.content.steps.length].uid;
      try {
        if (move === 'offer') {
          const goingOn = outcomes.filter((outcome) => !outcome.state.outcome && !outcome.state.paused);
          state = goingOn[pick % goingOn.length]?.state ?? state;
          continue;
        }
        state = asAgent(state, { type: 'start', step });
        state = asAgent(state, { type: move === 'work' ? 'complete' : 'fail', step, reason: 'broke' });
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
      }
    }
  });
  fc.assert(property, { seed: 7, numRuns: 20 });
});

test('an approval is outdated by a revision, or by a request for changes; a pause is not', () => {
  const seen = created(ORDERS);
  const revised = asAgent(seen, { type: 'revise', ...file(ORDERS.replace('48,000', '9')) });
  const objected = asReviewer(seen, { type: 'review', revision: 1, decision: 'request_changes' });
  expect(whyOutdated({ act: 'approve' }, seen, asReviewer(seen, { type: 'pause' }))).toBeNull();
  expect(whyOutdated({ act: 'approve' }, seen, revised)).toMatch(/Revision 2/);
  expect(whyOutdated({ act: 'approve' }, seen, objected)).toMatch(/Another reviewer/);
  expect(whyOutdated({ act: 'pause' }, seen, revised)).toBeNull();
});

test('marking a running step failed is outdated once it completes, but not by other steps', () => {
  const active = asReviewer(created(ORDERS), { type: 'review', revision: 1, decision: 'approve' });
  const seen = asAgent(active, { type: 'start', step: '1' });
  const failing = { act: 'fail', step: seen.graph.uidOf.get('1')! } as const;
  expect(whyOutdated(failing, seen, asAgent(seen, { type: 'start', step: '2' }))).toBeNull();
  expect(whyOutdated(failing, seen, asAgent(seen, { type: 'complete', step: '1' }))).toMatch(/moved on/);
});
