// Where a run's time went: attempts, waits for a person, and the chain of them that set the total.

import { appendTo, descendantsOf, findContent, prerequisitesOf } from '../model/graph.ts';
import { unplannedCalls } from '../model/held-calls.ts';
import { POLICY } from '../model/policy.ts';
import type { PlanState } from '../model/state.ts';
import type { Recording } from './recording.ts';

interface Stretch {
  /** Unique within the run, and stable as the run grows. */
  key: string;
  label: string;
  /** The events that began and ended it, and their times in milliseconds. */
  fromSeq: number;
  toSeq: number;
  start: number;
  end: number;
  step?: string;
}

export interface Attempt extends Stretch {
  kind: 'attempt';
  step: string;
  attempt: number;
  worker: string;
  tool: string | null;
  result: 'running' | 'completed' | 'failed';
  reason?: string;
  /** The attempts that came before it: the latest at each step that it depends on, replaces or retries. */
  after: Attempt[];
}

export interface Wait extends Stretch {
  kind: 'review' | 'confirmation' | 'question' | 'block' | 'pause';
  isOpen: boolean;
  /** The person who ended it. */
  endedBy?: string;
}

export type Span = Attempt | Wait;

export interface Timeline {
  start: number;
  end: number;
  attempts: Attempt[];
  waits: Wait[];
  /** In order. Each was the last thing that the next one waited for. */
  chain: Span[];
  /** They add up to the whole: a wait counts only while no step ran. */
  split: { working: number; waiting: number; idle: number };
}

type OpenWait = Pick<Wait, 'key' | 'kind' | 'label' | 'step'>;

function waitsIn(state: PlanState): OpenWait[] {
  if (state.outcome || state.isDraft) return [];
  const waits: OpenWait[] = [];
  if (state.review && !state.review.changesRequested) waits.push({ key: 'review', kind: 'review', label: 'Review' });
  if (state.block) waits.push({ key: 'block', kind: 'block', label: 'Blocked' });
  if (state.paused) waits.push({ key: 'pause', kind: 'pause', label: 'Paused' });
  if (state.progress.flagged > 0) waits.push({ key: 'flagged', kind: 'block', label: 'Flagged steps' });
  for (const { step } of state.requests) {
    const label = `Confirmation of step ${findContent(state.graph, step)?.id}`;
    waits.push({ key: `confirm ${step}`, kind: 'confirmation', label, step });
  }
  for (const { id, state: standing } of unplannedCalls(state))
    if (standing === 'waiting') waits.push({ key: `call ${id}`, kind: 'confirmation', label: 'Unplanned call' });
  for (const { id, answer } of state.questions)
    if (answer === null) waits.push({ key: `question ${id}`, kind: 'question', label: 'Question' });
  return waits;
}

function attemptsBefore({ graph }: PlanState, uid: string, latest: Map<string, Attempt>): Attempt[] {
  const needed = prerequisitesOf(graph, uid).flatMap((other) => [other, ...descendantsOf(graph, other)]);
  const steps = new Set([...needed, uid, findContent(graph, uid)?.replaces ?? '']);
  return [...steps].flatMap((step) => latest.get(step) ?? []);
}

/** The time that at least one of them covers. */
function covered(spans: readonly Span[]): number {
  let total = 0;
  let reached = -Infinity;
  for (const { start, end } of spans.toSorted((one, other) => one.start - other.start)) {
    total += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  return total;
}

function lastOf(spans: readonly Span[], bySeq: number): Span | undefined {
  let last: Span | undefined;
  for (const span of spans) if (span.toSeq <= bySeq && span.toSeq > (last?.toSeq ?? 0)) last = span;
  return last;
}

function chainOf(attempts: Attempt[], waits: Wait[]): Span[] {
  const holds = waits.filter(({ kind, step }) => !step && kind !== 'question');
  const confirmations = new Map<string, Wait[]>();
  for (const wait of waits) if (wait.step) appendTo(confirmations, wait.step, wait);
  const firstAttempts = new Map(attempts.toReversed().map((attempt) => [attempt.step, attempt]));
  const chain: Span[] = [];
  for (let span = lastOf([...attempts, ...waits], Infinity); span; ) {
    chain.push(span);
    const own = span.kind === 'attempt' ? span : firstAttempts.get(span.step ?? '');
    const causes: Span[] = [...(own?.after ?? attempts), ...holds, ...(confirmations.get(span.step ?? '') ?? [])];
    span = lastOf(causes, span.fromSeq - 1);
  }
  return chain.reverse();
}

/** What is still open ends at the run's last event. */
export function timelineOf(recording: Recording): Timeline {
  const attempts: Attempt[] = [];
  const waits: Wait[] = [];
  const latest = new Map<string, Attempt>();
  const open = new Map<string, Wait>();
  const start = Date.parse(recording.event(1).at);
  let now = { toSeq: 1, end: start };

  for (const { event, after } of recording.moments()) {
    const { type, data, seq, actor } = event;
    // Two servers' clocks may differ, and no span may end before it starts.
    now = { toSeq: seq, end: Math.max(now.end, Date.parse(event.at)) };
    const begun = { fromSeq: seq, start: now.end, ...now };
    if (type === 'step_started') {
      const { step, attempt, worker } = data;
      const content = findContent(after.graph, step);
      const span: Attempt = {
        ...begun,
        kind: 'attempt',
        key: `attempt ${seq}`,
        label: `${content?.id} ${content?.title}${attempt > 1 ? `, attempt ${attempt}` : ''}`,
        step,
        attempt,
        worker: worker ?? after.agent,
        tool: content?.tool ?? null,
        result: 'running',
        after: attemptsBefore(after, step, latest),
      };
      attempts.push(span);
      latest.set(step, span);
    } else if (type === 'step_completed' || type === 'step_failed') {
      const span = latest.get(data.step);
      const ending = type === 'step_failed' ? { result: 'failed', reason: data.reason } : { result: 'completed' };
      if (span?.result === 'running') Object.assign(span, now, ending);
    }

    const current = new Map(waitsIn(after).map((wait) => [wait.key, wait]));
    for (const [key, wait] of open) {
      if (current.has(key)) continue;
      Object.assign(wait, now, {
        isOpen: false,
        endedBy: actor.role === 'agent' || actor.id === POLICY.id ? undefined : actor.name,
      });
      open.delete(key);
    }
    for (const [key, wait] of current) {
      if (open.has(key)) continue;
      const span = { ...wait, ...begun, key: `${key} ${seq}`, isOpen: true };
      waits.push(span);
      open.set(key, span);
    }
  }

  for (const span of [...open.values(), ...attempts.filter(({ result }) => result === 'running')])
    Object.assign(span, now);
  const [working, busy] = [covered(attempts), covered([...attempts, ...waits])];
  const split = { working, waiting: busy - working, idle: now.end - start - busy };
  return { start, end: now.end, attempts, waits, chain: chainOf(attempts, waits), split };
}

/** "340 ms", "4.2 s", "3 min 5 s", "2 h 10 min". */
export function lengthText(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${Number((ms / 1000).toFixed(1))} s`;
  const both = (count: number, per: number, large: string, small: string): string =>
    `${Math.floor(count / per)} ${large}${count % per ? ` ${count % per} ${small}` : ''}`;
  const [seconds, minutes, hours] = [1000, 60_000, 3_600_000].map((unit) => Math.round(ms / unit)) as [
    number,
    number,
    number,
  ];
  if (seconds < 3600) return both(seconds, 60, 'min', 's');
  return hours < 48 ? both(minutes, 60, 'h', 'min') : both(hours, 24, 'd', 'h');
}
