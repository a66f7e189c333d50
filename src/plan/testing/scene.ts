// One plan, played by an agent and a reviewer with no server between them.
import { readPlan } from '../../formats/index.ts';
import type { PlanEvent } from '../events/events.ts';
import { Problem } from '../model/problem.ts';
import type { PlanState } from '../model/state.ts';
import { decide, decideCreation } from '../rules/decide.ts';
import { sha256Hex } from '../text/hash.ts';
import { nextView } from '../views/next.ts';
import { planView } from '../views/plan-view.ts';

export const AGENT = { id: 'agent', name: 'Agent', role: 'agent' } as const;
export const REVIEWER = { id: 'reviewer', name: 'Reviewer', role: 'reviewer' } as const;

/** A file's text, or the members of a plan in Planhold's JSON. */
export function submission(file) {
  const text = typeof file === 'string' ? file : JSON.stringify(Array.isArray(file) ? { steps: file } : file);
  return { draft: readPlan(text), hash: sha256Hex(text) };
}

/** `step('b', 'a')` is a step b that depends on a. */
export function step(id, dependsOn = '', more = {}) {
  return { id, title: `Do ${id}`, dependsOn: dependsOn.split(' ').filter(Boolean), ...more };
}

export class Scene {
  state: PlanState;
  events: PlanEvent[];
  policy;
  /** The clock, in minutes. */
  minute = 0;

  constructor(file, { minDepth, policy = { minDepth }, actor = AGENT, ...terms }: any = {}) {
    this.policy = policy;
    const outcome = decideCreation({ id: 'plan', ...submission(file), ...terms }, this.context(actor));
    this.state = outcome.state;
    this.events = outcome.events;
  }

  context(actor) {
    return { at: new Date(this.minute * 60_000).toISOString(), actor, policy: this.policy };
  }

  get plan() {
    return planView(this.state, { url: 'url', sourceText: '' });
  }

  get next() {
    return nextView(this.state, 'url');
  }

  get ids() {
    return this.plan.steps.map(({ id }) => id).join(' ');
  }

  get codes() {
    return this.plan.findings.map(({ code }) => code);
  }

  step(id) {
    return this.plan.steps.find((candidate) => candidate.id === id)!;
  }

  /** "ok", or the code of the refusal. */
  as(actor, command): string {
    try {
      const outcome = decide(this.state, command, this.context(actor));
      this.state = outcome.state;
      this.events.push(...outcome.events);
      return outcome.refusal?.code ?? 'ok';
    } catch (error) {
      if (error instanceof Problem) return error.code;
      throw error;
    }
  }

  agent(type, members = {}) {
    return this.as(AGENT, { type, ...members });
  }

  reviewer(type, members = {}) {
    return this.as(REVIEWER, { type, ...members });
  }

  start(id, members = {}) {
    return this.agent('start', { step: id, ...members });
  }

  /** Starts and completes each step, and throws if it cannot. */
  finish(...ids) {
    for (const id of ids) {
      const answers = [this.start(id), this.agent('complete', { step: id })].join();
      if (answers !== 'ok,ok') throw new Error(`Step ${id}: ${answers}`);
    }
  }

  fail(id, reason = 'It broke') {
    return this.agent('fail', { step: id, reason });
  }

  decide(decision, comment?) {
    return this.reviewer('review', { revision: this.state.revision, decision, comment });
  }

  confirm(id, decision = 'confirm', comment?) {
    return this.reviewer('confirm', { step: id, fingerprint: this.step(id).fingerprint, decision, comment });
  }

  revise(file, terms = {}) {
    return this.agent('revise', { ...submission(file), ...terms });
  }

  edit(file, terms = {}) {
    return this.reviewer('revise', { ...submission(file), ...terms });
  }
}
