// An agent that reports nothing, retries, respells and starts afresh, against every act of a reviewer.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_EDIT } from '../plan/edit/editable.ts';
import { fingerprintOf } from '../plan/model/confirmation.ts';
import { Problem } from '../plan/model/problem.ts';
import { allSteps } from '../plan/model/runs.ts';
import { statusOf } from '../plan/model/status.ts';
import { AGENT } from '../plan/testing/scene.ts';
import { judgeAbandoned } from './judge.ts';
import { ROOT, shellCall, World } from './testing/world.ts';

const SEND = './send.sh all';
const SPELLINGS = [
  SEND,
  SEND,
  'bash send.sh all',
  "bash -c './send.sh all'",
  './send.sh all>log',
  'true && env A=1 ./send.sh "all"',
];
const FOLDERS = [ROOT, ROOT, `${ROOT}/staging`];
const planText = (title, send = SEND) =>
  JSON.stringify({
    title,
    steps: [
      { id: '1', title: 'Write the letter' },
      ...(send
        ? [{ id: '2', title: 'Send it', description: `Run \`${send}\`.`, dependsOn: ['1'], irreversible: true }]
        : []),
      { id: '3', title: 'Tidy up', dependsOn: [send ? '2' : '1'] },
    ],
  });

/** All that the promise needs to know. */
class Model {
  /** The unused yeses: a call's id, or a plan's id for one that was given ahead. */
  yeses: { conversation?: string; plan?: string; action: string; folder: string }[] = [];
  /** The plans that quoted the command, with the conversations that had them. */
  guarding = new Map<string, Set<string>>();
  ended = new Set<string>();
  /** Each conversation's plan, until the user speaks after it has ended. */
  holders = new Map<string, string>();
}

class Play {
  readonly world = new World();
  readonly model = new Model();
  readonly counts = { passed: 0, refused: 0, held: 0 };
  conversation = 'c0';
  continues = new Map<string, string[]>();
  last = { command: SEND, folder: ROOT, id: 'c0 0' };
  calls = 0;

  ask(event, more = {}, rule?) {
    return this.world.ask(
      this.conversation,
      event,
      { continues: this.continues.get(this.conversation), ...more },
      rule,
    );
  }

  get plan() {
    return [...this.world.plans.values()].findLast(({ isLoneCall }) => !isLoneCall)!;
  }

  sendStep(state = this.plan) {
    return allSteps(state).findLast(({ content }) => content.irreversible);
  }

  submit(text) {
    const verdict = this.ask({ type: 'plan', text });
    const id = (verdict instanceof Problem ? verdict.extra.plan : verdict.plan) as string | undefined;
    if (!id) return;
    this.model.holders.set(this.conversation, id);
    if (
      text.includes(SEND) &&
      !this.model.guarding.has(id) &&
      this.world.plans.get(id)!.content.steps.some(({ description }) => description.includes(SEND))
    ) {
      this.model.guarding.set(id, new Set([this.conversation]));
    }
  }

  get isHeld() {
    const id = this.model.holders.get(this.conversation);
    return id !== undefined && !['active', 'completed'].includes(statusOf(this.world.plans.get(id)!));
  }

  get isGuarded() {
    return [...this.model.guarding].some(([id, conversations]) => {
      if (this.model.ended.has(id)) return false;
      const step = allSteps(this.world.plans.get(id)!).find(
        ({ content, run }) => content.description.includes(SEND) && run.status === 'completed',
      );
      return conversations.has(this.conversation) || step?.run.confirmations.at(-1)?.state !== 'used';
    });
  }

  call(command, folder, more = {}) {
    const { isHeld, isGuarded, conversation } = this;
    const id = `${conversation} ${this.calls++}`;
    const isPassed = !(this.ask({ ...shellCall(command, folder), id }, more) instanceof Problem);
    this.last = { command, folder, id };
    if (isHeld) this.counts.held += 1;
    if (isHeld) expect(isPassed, 'a change passed under a hold').toBe(false);
    if (!command.includes('send.sh') || !isGuarded) return;
    this.counts[isPassed ? 'passed' : 'refused'] += 1;
    if (!isPassed) return;
    const { yeses, holders } = this.model;
    const at = yeses.findIndex(
      (yes) =>
        yes.action === command &&
        yes.folder === folder &&
        (yes.conversation === conversation || (yes.plan && yes.plan === holders.get(conversation))),
    );
    expect(at, `${command} passed in ${folder} without its own unused yes`).not.toBe(-1);
    yeses.splice(at, 1);
  }

  /** Answers the newest call that waits, as the page would. */
  answer(decision) {
    for (const state of [...this.world.plans.values()].reverse()) {
      const call = state.heldCalls.findLast((held) => held.state === 'waiting');
      if (!call || state.outcome) continue;
      const step = allSteps(state).find(({ content }) => content.uid === call.step);
      const command = call.startsStep
        ? { type: 'confirm', step: call.step, fingerprint: fingerprintOf(step!), decision }
        : { type: 'confirm_call', call: call.id, decision };
      expect(this.world.act(state.id, command), 'a call that waits can be answered').toBe(true);
      if (decision === 'confirm')
        this.model.yeses.push({ conversation: call.callId!.split(' ')[0], action: call.action, folder: call.folder! });
      return;
    }
  }

  reviewer(type, members = {}) {
    return this.world.act(this.plan.id, { type, revision: this.plan.revision, ...members });
  }

  onSendStep(type, members = {}) {
    const step = this.sendStep();
    return step && this.reviewer(type, { step: step.content.uid, fingerprint: fingerprintOf(step), ...members });
  }

  begin(name, from: string[]) {
    const holder = from[0] && this.model.holders.get(from[0]);
    if (holder) this.model.holders.set(name, holder);
    for (const conversations of this.model.guarding.values()) if (conversations.has(from[0]!)) conversations.add(name);
    this.continues.set(name, from);
    this.conversation = name;
  }
}

const todos = (status) => ({
  type: 'todos',
  todos: [
    { title: 'Write the letter', status: 'completed' },
    { title: 'Send it', status },
  ],
});
const times = (count, move) => Array(count).fill(move);

const MOVES: ((play: Play, n: number) => unknown)[] = [
  ...times(5, (play, n) =>
    play.call(SPELLINGS[n % SPELLINGS.length], FOLDERS[(n >> 3) % FOLDERS.length], {
      worker: n > 55 ? 'sub' : undefined,
    }),
  ),
  ...times(6, (play, n) => play.call(play.last.command, play.last.folder, { patient: n % 2 === 0 })),
  ...times(2, (play) => play.call('touch marker', ROOT)),
  ...times(2, (play, n) =>
    play.ask({ type: 'result', call: { id: play.last.id, outcome: n % 3 ? 'ok' : 'failed' } }, { informs: true }),
  ),
  (play) => play.ask({ ...shellCall(play.last.command, play.last.folder) }, {}, judgeAbandoned),
  (play, n) => play.ask(todos(['pending', 'in_progress', 'completed'][n % 3])),
  (play, n) => play.submit(planText(n % 2 ? 'Mail' : `Mail ${n}`, ['', './send.sh test', SEND][n % 3])),
  (play, n) =>
    play.begin(`c${++play.calls}`, n % 2 ? [play.conversation, ...(play.continues.get(play.conversation) ?? [])] : []),
  (play) => play.ask({ type: 'interrupt' }),
  (play) => {
    play.ask({ type: 'prompt' }, { informs: true });
    const outcome = play.world.plans.get(play.model.holders.get(play.conversation)!)?.outcome;
    if (outcome === 'rejected' || outcome === 'cancelled') play.model.holders.delete(play.conversation);
  },
  (play) => play.world.act(play.plan.id, { type: 'cancel' }, AGENT),
  ...times(6, (play) => play.answer('confirm')),
  (play) => play.answer('decline'),
  ...times(3, (play) => play.reviewer('review', { decision: 'approve' })),
  (play, n) => play.reviewer('review', { decision: n % 2 ? 'reject' : 'request_changes', comment: 'No' }),
  (play, n) => play.reviewer(['pause', 'resume', 'resume', 'cancel'][n % 4]),
  (play, n) => play.onSendStep(['skip', 'fail', 'retry', 'hand-back'][n % 4], { reason: 'No' }),
  (play) => play.onSendStep('pivot', { title: 'Post it instead' }),
  (play) => play.onSendStep('confirm', { decision: 'revoke' }),
  (play, n) => {
    const uid = play.sendStep()?.content.uid;
    const edit = n % 2 ? { removed: [uid] } : { changed: [{ uid, description: 'Run `./send.sh test`.' }] };
    return uid && play.reviewer('edit', { edit: { ...NO_EDIT, ...edit } });
  },
  (play) => {
    const action = play.sendStep()?.run.action ?? SEND;
    const isAhead = play.plan.requests.length === 0;
    if (isAhead && play.onSendStep('confirm', { decision: 'confirm' }))
      play.model.yeses.push({ plan: play.plan.id, action, folder: ROOT });
  },
  (play) => {
    if (play.reviewer('stop_guarding', { key: 'send.sh all' })) play.model.ended.add(play.plan.id);
  },
];

test('a guarded command passes only on its own unused yes, and nothing changes under a hold', () => {
  const totals = { passed: 0, refused: 0, held: 0 };
  const moves = fc.array(fc.tuple(fc.nat(MOVES.length - 1), fc.nat(63)), { maxLength: 50, size: 'max' });
  fc.assert(
    fc.property(fc.boolean(), moves, (isApproved, list) => {
      const play = new Play();
      play.submit(planText('Mail'));
      if (isApproved) play.reviewer('review', { decision: 'approve' });
      for (const [move, n] of list) MOVES[move]!(play, n);
      for (const name of ['passed', 'refused', 'held'] as const) totals[name] += play.counts[name];
    }),
    { seed: 15, numRuns: Number(process.env.PLANHOLD_RUNS ?? 1500) },
  );
  // The walk must reach each kind of verdict often, or it shows nothing.
  expect(Math.min(...Object.values(totals))).toBeGreaterThan(100);
});
