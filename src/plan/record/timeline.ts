// Where a run's time went: attempts, waits for a person, and the chain of them that set the total.

import type { PlanEvent } from '../events/events.ts';
import { appendTo, descendantsOf, findContent, prerequisitesOf } from '../model/graph.ts';
import { unplannedCalls } from '../model/held-calls.ts';
import { POLICY } from '../model/policy.ts';
import { runOf } from '../model/runs.ts';
import type { PlanState } from '../model/state.ts';
import { actorName } from './narration.ts';
import type { Recording } from './recording.ts';
import { trackOf } from './track.ts';

interface Interval {
  start: number;
  end: number;
}

interface Stretch extends Interval {
  /** Unique within the run, and stable as the run grows. */
  key: string;
  label: string;
  /** The events that began and ended it, and their times in milliseconds. */
  fromSeq: number;
  toSeq: number;
  step?: string;
  /** The steps that its step had to wait for, itself among them. */
  needs?: string[];
}

export interface Attempt extends Stretch {
  kind: 'attempt';
  step: string;
  attempt: number;
  worker: string;
  tool: string | null;
  /** `stopped`: its step was skipped or dropped, or the plan ended, before it had a result. */
  result: 'running' | 'completed' | 'failed' | 'stopped';
  reason?: string;
  /** The attempts that came before it: the latest at each step that it depends on, replaces or retries. */
  after: Attempt[];
}

export interface Wait extends Stretch {
  /** `reply`: the agent had ended its turn. */
  kind: 'review' | 'confirmation' | 'question' | 'block' | 'pause' | 'reply';
  isOpen: boolean;
  /** The person who ended it. */
  endedBy?: string;
  /** How it ended, as "declined". */
  ending?: string;
}

export type Span = Attempt | Wait;

export interface Timeline {
  start: number;
  end: number;
  attempts: Attempt[];
  waits: Wait[];
  /** In order. Each was the last thing that the next one waited for. */
  chain: Span[];
  /** Something still runs or waits. */
  isOpen: boolean;
  /** They add up to the whole. A wait counts only while no step ran, and the rest of the agent's turns is work. */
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
  const { turn, leftBecause, isSentBack, isAccepted } = state.observed;
  if (waits.length === 0 && turn === 'idle' && !leftBecause && !isSentBack && !isAccepted)
    waits.push({ key: 'reply', kind: 'reply', label: "After the agent's turn" });
  return waits;
}

/** It looks through steps that were skipped or replaced, as the rule for starting does. */
function stepsNeeded(state: PlanState, uid: string): string[] {
  const { graph } = state;
  const withMembers = (step: string): string[] =>
    prerequisitesOf(graph, step).flatMap((other) => [other, ...descendantsOf(graph, other)]);
  const needed = new Set(withMembers(uid));
  for (const step of needed) {
    const earlier = runOf(state, step).status === 'cancelled' ? withMembers(step) : graph.replacedBy.get(step);
    for (const other of earlier ?? []) needed.add(other);
  }
  const replaced = findContent(graph, uid)?.replaces;
  return [...needed.add(uid).add(replaced ?? uid)];
}

/** The time that at least one of them covers. */
function covered(spans: readonly Interval[]): number {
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
  const spansOf = new Map<string, Span[]>();
  for (const span of [...attempts, ...waits]) if (span.step) appendTo(spansOf, span.step, span);
  const chain: Span[] = [];
  for (let span = lastOf([...attempts, ...waits], Infinity); span; ) {
    chain.push(span);
    const causes: Span[] = [...(span.needs?.flatMap((step) => spansOf.get(step) ?? []) ?? attempts), ...holds];
    span = lastOf(causes, span.fromSeq - 1);
  }
  return chain.reverse();
}

const ENDINGS: Partial<Record<PlanEvent['type'], string>> = {
  confirmation_given: 'confirmed',
  confirmation_declined: 'declined',
  confirmations_lapsed: 'lapsed',
  call_withdrawn: 'withdrawn',
  step_skipped: 'skipped',
  step_failed: 'marked failed',
  question_answered: 'answered',
  plan_resumed: 'resumed',
  plan_cancelled: 'cancelled',
  run_accepted: 'accepted',
  run_sent_back: 'sent back',
};
const REVIEW_ENDINGS = { approve: 'approved', request_changes: 'sent back', reject: 'rejected' };

function endingIn({ type, data }: PlanEvent): string | undefined {
  if (type === 'review_decided') return REVIEW_ENDINGS[data.decision];
  if (type === 'call_decided') return data.state;
  return type === 'plan_cancelled' && data.withdrawn ? 'withdrawn' : ENDINGS[type];
}

/** "Step 2: declined by Ada". Only a yes is called a confirmation. */
export function spanText(span: Span): string {
  if (span.kind === 'attempt' || span.isOpen) return span.label;
  const { label, ending = 'ended', endedBy, step } = span;
  if (!step && !span.ending && !endedBy) return label;
  return `${step ? label.replace('Confirmation of step', 'Step') : label}: ${ending}${endedBy ? ` by ${endedBy}` : ''}`;
}

/** When a watched agent was in a turn. One that never ended lasts until the last thing that the agent did. */
function turnsOf(recording: Recording, end: number): Interval[] {
  const turns: Interval[] = [];
  const isTranscript = recording.last.imported?.isTranscript;
  let turn: Interval | undefined;
  for (const { seq, call: callSeq, time } of trackOf(recording).stops) {
    const call = callSeq ? recording.call(callSeq) : undefined;
    const { type, data, actor } = recording.event(seq);
    const until = time + (call?.durationMs ?? 0);
    const isStart = type === 'turn_began' || type === 'hook_attached' || (seq === 1 && isTranscript);
    // A hook misses the end of a turn that was killed, so there a prompt begins a new one.
    const isNew = !turn || (!call && !isTranscript && type === 'turn_began' && data.prompt !== undefined);
    if (isNew && (call ? call.worker === null : isStart)) {
      turn = { start: time, end: until };
      turns.push(turn);
    }
    // A sub-agent, or `planhold run`, may work between turns.
    if (call && !turn) turns.push({ start: time, end: until });
    if (turn && (call || (actor.role === 'agent' && type !== 'run_left'))) turn.end = Math.max(turn.end, until);
    if (!call && (type === 'turn_ended' || type === 'run_left')) turn = undefined;
  }
  return turns.map((one) => ({ start: Math.min(one.start, end), end: Math.min(one.end, end) }));
}

/** What is still open ends at `until`, or else at the last thing on record. */
export function timelineOf(recording: Recording, until = 0): Timeline {
  const attempts: Attempt[] = [];
  const waits: Wait[] = [];
  const latest = new Map<string, Attempt>();
  const open = new Map<string, Wait>();
  const start = Date.parse(recording.event(1).at);
  let now = { toSeq: 1, end: start };

  for (const { event, before, after } of recording.moments()) {
    const { type, data, seq, actor } = event;
    // Two servers' clocks may differ, and no span may end before it starts.
    now = { toSeq: seq, end: Math.max(now.end, Date.parse(event.at)) };
    const begun = { fromSeq: seq, start: now.end, ...now };
    if (type === 'step_started') {
      const { step, attempt, worker } = data;
      const content = findContent(after.graph, step);
      const needs = stepsNeeded(after, step);
      const span: Attempt = {
        ...begun,
        kind: 'attempt',
        key: `attempt ${seq}`,
        label: `${content?.id} ${content?.title}${attempt > 1 ? `, attempt ${attempt}` : ''}`,
        step,
        attempt,
        worker: actorName(event, after, worker),
        tool: content?.tool ?? null,
        result: 'running',
        needs,
        after: needs.flatMap((other) => latest.get(other) ?? []),
      };
      attempts.push(span);
      latest.set(step, span);
    } else if (type === 'step_completed' || type === 'step_failed') {
      const span = latest.get(data.step);
      const ending = type === 'step_failed' ? { result: 'failed', reason: data.reason } : { result: 'completed' };
      if (span?.result === 'running') Object.assign(span, now, ending);
    } else if (
      after.progress.running < before.progress.running ||
      type === 'plan_revised' ||
      (after.outcome && !before.outcome)
    ) {
      for (const span of latest.values()) {
        const status = after.graph.positionOf.has(span.step) && runOf(after, span.step).status;
        if (span.result === 'running' && (status !== 'in_progress' || after.outcome))
          Object.assign(span, now, { result: status === 'completed' ? 'completed' : 'stopped' });
      }
    }

    const current = new Map(waitsIn(after).map((wait) => [wait.key, wait]));
    for (const [key, wait] of open) {
      if (current.has(key)) continue;
      Object.assign(wait, now, {
        isOpen: false,
        ending: endingIn(event),
        endedBy: actor.role === 'agent' || actor.id === POLICY.id ? undefined : actor.name,
      });
      open.delete(key);
    }
    for (const [key, wait] of current) {
      if (open.has(key)) continue;
      const span = {
        ...wait,
        ...begun,
        key: `${key} ${seq}`,
        isOpen: true,
        needs: wait.step ? stepsNeeded(after, wait.step) : undefined,
      };
      waits.push(span);
      open.set(key, span);
    }
  }

  const { last, run } = recording;
  const unfinished = [...open.values(), ...attempts.filter(({ result }) => result === 'running')];
  const isOpen = unfinished.length > 0 && !last.outcome && !last.imported;
  const lastCallEnd = run.calls.reduce((end, call) => Math.max(end, Date.parse(call.at) + (call.durationMs ?? 0)), 0);
  const end = Math.max(now.end, lastCallEnd, isOpen ? until : 0);
  for (const span of unfinished) Object.assign(span, now, { end });
  // A transcript's turn and its conversation end together, which is no wait.
  const lasting = waits.filter((wait) => wait.kind !== 'reply' || wait.end > wait.start);
  const waiting = covered([...attempts, ...lasting]) - covered(attempts);
  const busy = covered([...attempts, ...lasting, ...turnsOf(recording, end)]);
  const split = { working: busy - waiting, waiting, idle: end - start - busy };
  // Without reported steps, nothing says what waited for what.
  const chain = attempts.length === 0 && run.calls.length > 0 ? [] : chainOf(attempts, lasting);
  return { start, end, attempts, waits: lasting, chain, isOpen, split };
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
