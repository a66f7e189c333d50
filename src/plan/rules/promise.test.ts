// Random agents and reviewers. The watcher below knows the promise, and none of the rules' code.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldAll } from '../events/fold.ts';
import type { Plan, Step } from '../model/schema.ts';
import { moves, planFile } from '../testing/random-plays.ts';
import { Scene } from '../testing/scene.ts';
import { planView } from '../views/plan-view.ts';

function leavesOf(plan: Plan, id: string): Step[] {
  const children = plan.steps.filter((step) => step.parent === id);
  return children.length > 0
    ? children.flatMap((child) => leavesOf(plan, child.id))
    : plan.steps.filter((step) => step.id === id);
}

function dependenciesOf(plan: Plan, step: Step): Step[] {
  const group = plan.steps.find(({ id }) => id === step.parent);
  return [...step.dependsOn.flatMap((id) => leavesOf(plan, id)), ...(group ? dependenciesOf(plan, group) : [])];
}

const wordsOf = ({ title, description }: Step) => `${title}|${description}`;

class Watcher {
  /** A person has approved every revision of the agent's. */
  approved = false;
  confirmed = new Map<string, string>();
  seen = { starts: 0, irreversibleStarts: 0, deepStarts: 0, replacements: 0 };

  watch(before: Plan, after: Plan, events) {
    for (const { type, actor, data } of events) {
      const step = before.steps.find(({ uid }) => uid === data.step)!;
      if (type === 'plan_revised' && actor.role === 'agent') this.approved = false;
      if (type === 'review_decided') this.approved = data.decision === 'approve' && data.revision === before.revision;
      if (type === 'confirmation_given') this.confirmed.set(data.step, `${wordsOf(step)}|${step.action}`);
      if (type === 'confirmation_revoked' || type === 'step_failed') this.confirmed.delete(data.step);
      if (/^(review_decided|confirmation_given|step_skipped|plan_resumed)$/.test(type))
        expect(actor.role).toBe('reviewer');
      if (type !== 'step_started') continue;
      if (data.reported) {
        const unallowed =
          !['active', 'completed'].includes(before.status) || (step?.irreversible && !this.confirmed.has(data.step));
        if (unallowed && step && after.revision === before.revision) expect(after.holds).toContain('review');
      } else this.checkStart(before, step, data.action);
      this.confirmed.delete(data.step);
    }
    for (const step of before.steps.filter(({ isGroup, status }) => !isGroup && /completed|in_progress/.test(status))) {
      const now = after.steps.find(({ uid }) => uid === step.uid)!;
      expect(wordsOf(now)).toBe(wordsOf(step));
      expect(now.status).not.toMatch(/pending|cancelled/);
    }
    expect(new Set(after.steps.map(({ id }) => id)).size).toBe(after.steps.length);
    if (after.steps.some(({ replaces }) => replaces)) this.seen.replacements += 1;
  }

  checkStart(plan: Plan, step: Step, action) {
    expect(plan.status).toBe('active');
    if (plan.depth === 'deep' && !this.deepenedByReviewer) expect(this.approved).toBe(true);
    if (step.irreversible) expect(this.confirmed.get(step.uid)).toBe(`${wordsOf(step)}|${action}`);
    for (const { status, flagged, replacedBy } of dependenciesOf(plan, step)) {
      expect((status === 'completed' && !flagged) || status === 'cancelled' || replacedBy.length > 0).toBe(true);
    }
    this.seen.starts += 1;
    this.seen.irreversibleStarts += Number(step.irreversible);
    this.seen.deepStarts += Number(plan.depth === 'deep');
  }

  /** A person's own edit made it deep, and the agent has not revised it since. */
  deepenedByReviewer = false;
}

/** A willing agent and reviewer bring any plan without errors to its end, and can mend one that has them. */
function bringToEnd(from: Scene) {
  const scene = Object.assign(Object.create(Scene.prototype), from, { events: [] }) as Scene;
  for (let turn = 0; turn < 200; turn += 1) {
    const { plan, next } = scene;
    if (next.action === 'done') return;
    const step =
      next.steps[0] ??
      next.failed.find((failed) =>
        plan.steps.every(
          (other) =>
            !dependenciesOf(plan, failed).includes(other) || other.status !== 'failed' || other.replacedBy.length > 0,
        ),
      );
    const flagged = plan.steps.find((candidate) => candidate.flagged);
    const act = () => {
      if (next.errors.length > 0) {
        const faulty = new Set(next.errors.flatMap((error) => error.path ?? [error.step]));
        const mended = plan.steps
          .filter(({ id }) => faulty.has(id))
          .map(({ uid, title }) => ({ uid, title, dependsOn: [] }));
        return scene.edit(mended.length > 0 ? mended : [{ title: 'Do something' }], { partial: true });
      }
      if (plan.holds.includes('review')) return scene.decide('approve');
      if (plan.holds.length > 0) return scene.reviewer('resume', { hold: plan.holds[0], maxSteps: 1000 });
      if (flagged) return scene.reviewer('keep', { step: flagged.uid });
      if (next.running[0]) return scene.agent('complete', { step: next.running[0].uid });
      if (step!.status === 'failed') return scene.reviewer('skip', { step: step!.uid, reason: 'Enough' });
      if (step!.needsConfirmation) return scene.confirm(step!.id);
      return scene.start(step!.uid).replace('blocked', 'ok');
    };
    expect(act()).toBe('ok');
  }
  throw new Error('The plan never ended');
}

test('the promise holds, the plan can always move on, and the log folds to the live state', () => {
  const totals = { starts: 0, irreversibleStarts: 0, deepStarts: 0, replacements: 0 };
  const property = fc.property(planFile, fc.array(moves, { minLength: 15, maxLength: 40 }), (file, plays) => {
    const scene = new Scene(file);
    const watcher = new Watcher();
    for (const { values, play } of plays) {
      const before = scene.plan;
      const known = scene.events.length;
      play(scene, ...values);
      const events = scene.events.slice(known);
      if (events.length === 0) continue;
      const after = scene.plan;
      watcher.watch(before, after, events);
      const revised = events.find(({ type }) => type === 'plan_revised');
      if (revised?.actor.role === 'agent') watcher.deepenedByReviewer = false;
      else if (revised && before.depth !== 'deep') watcher.deepenedByReviewer = true;

      const stored = JSON.parse(JSON.stringify(scene.events));
      expect(JSON.stringify(planView(foldAll(stored), { url: 'url', sourceText: '' }))).toBe(JSON.stringify(after));
      bringToEnd(scene);
    }
    for (const name of Object.keys(totals)) totals[name] += watcher.seen[name];
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 20_261_225), numRuns: Number(process.env.RUNS ?? 300) });
  // A run in which nothing risky happened would prove nothing.
  for (const count of Object.values(totals)) expect(count).toBeGreaterThan(30);
}, 600_000);
