// Across runs: how often work left the plan, what became of checks, and how each request for a confirmation is answered.
import { POLICY } from '../model/policy.ts';
import type { Check } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import { maskedLine } from '../views/call-asks.ts';
import { checksOf } from '../views/checks.ts';
import { namesFiles } from '../views/drift.ts';
import { unlistedFilesOf } from './off-plan.ts';
import type { Recording } from './recording.ts';

const MOST_LISTED = 20;

export interface Habits {
  /** Of the `runs` that were seen to change files under a plan that names some, `offPlan` changed others. */
  drift: { runs: number; offPlan: number; files: { path: string; runs: number }[] };
  /** Of the observed `runs` that have stopped and whose plans have checks with a command, `withNotRun` left one out. */
  checks: {
    runs: number;
    withNotRun: number;
    states: Record<Check['state'], number>;
    notRun: { command: string; runs: number }[];
  };
  /** What people answered, by project and masked action. Most often asked first, of those asked more than once. */
  requests: { action: string; project: string | null; confirmed: number; declined: number }[];
}

function countEach(counts: Map<string, number>, keys: Iterable<string>): void {
  for (const key of new Set(keys)) counts.set(key, (counts.get(key) ?? 0) + 1);
}

function commonest(counts: Map<string, number>): [string, number][] {
  return [...counts].sort(([, one], [, other]) => other - one).slice(0, MOST_LISTED);
}

/** A first of two confirmations is no answer yet, and a deadline's refusal is nobody's. */
function* answersIn({ events, last, steps }: Recording): Generator<{ action: string; isYes: boolean }> {
  for (const { type, data, actor } of events) {
    if (actor.role === 'agent' || actor.id === POLICY.id) continue;
    if ((type === 'confirmation_given' && !data.first) || type === 'confirmation_declined') {
      yield { action: data.action ?? steps.get(data.step)?.title ?? '', isYes: type === 'confirmation_given' };
    } else if (type === 'call_decided' && data.state !== 'waiting') {
      const call = last.heldCalls.find(({ id }) => id === data.call);
      if (call && !call.startsStep) yield { action: call.action, isYes: data.state === 'confirmed' };
    }
  }
}

export class HabitTally {
  private readonly drift = { runs: 0, offPlan: 0, files: new Map<string, number>() };
  private readonly checks = { runs: 0, withNotRun: 0, notRun: new Map<string, number>() };
  private readonly states = { passed: 0, failed: 0, stale: 0, unclear: 0, not_run: 0 };
  private readonly requests = new Map<string, Habits['requests'][number]>();

  add(recording: Recording): void {
    const { last } = recording;
    this.addDrift(recording);
    this.addChecks(last);
    for (const answer of answersIn(recording)) {
      const action = maskedLine(answer.action, 300);
      const key = JSON.stringify([last.project, action]);
      const request = this.requests.get(key) ?? { action, project: last.project, confirmed: 0, declined: 0 };
      request[answer.isYes ? 'confirmed' : 'declined'] += 1;
      this.requests.set(key, request);
    }
  }

  /** As in the report, a change that was undone or allowed later had still left the plan. */
  private addDrift(recording: Recording): void {
    const state = recording.last;
    if (!namesFiles(state) || !Object.values(state.observed.work).some(({ files }) => files.length > 0)) return;
    const paths = unlistedFilesOf(recording).flatMap(({ path, isIncidental }) => (isIncidental ? [] : path));
    this.drift.runs += 1;
    this.drift.offPlan += Number(paths.length > 0);
    countEach(this.drift.files, paths);
  }

  /** A run that did no work, or is still at it, has not left a check out. */
  private addChecks(state: PlanState): void {
    const { turn, work } = state.observed;
    if (Object.keys(work).length === 0 || (turn === 'working' && !state.outcome)) return;
    const checks = checksOf(state).filter(({ command }) => command !== null);
    if (checks.length === 0) return;
    const notRun = checks.flatMap((check) => (check.state === 'not_run' ? maskedLine(check.command ?? '') : []));
    this.checks.runs += 1;
    this.checks.withNotRun += Number(notRun.length > 0);
    for (const check of checks) this.states[check.state] += 1;
    countEach(this.checks.notRun, notRun);
  }

  result(): Habits {
    const asked = ({ confirmed, declined }: Habits['requests'][number]): number => confirmed + declined;
    const repeated = [...this.requests.values()].filter((request) => asked(request) > 1);
    return {
      drift: { ...this.drift, files: commonest(this.drift.files).map(([path, runs]) => ({ path, runs })) },
      checks: {
        ...this.checks,
        states: this.states,
        notRun: commonest(this.checks.notRun).map(([command, runs]) => ({ command, runs })),
      },
      requests: repeated.sort((one, other) => asked(other) - asked(one)).slice(0, 2 * MOST_LISTED),
    };
  }
}
