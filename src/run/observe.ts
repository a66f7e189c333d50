// Turns what a hook or a transcript says happened into stored calls, and into the few events that change the picture.

import { dequal } from 'dequal/lite';
import type { ActivityCall, ActivityEntry, ActivityNote } from '../plan/api/activity.ts';
import type { CallCheckpoint, FilePatch } from '../plan/api/changes.ts';
import type { CallOutcome } from '../plan/model/held-calls.ts';
import { type CheckResult, type LeftBecause, NO_STEP, type Usage } from '../plan/model/observed.ts';
import type { PlanState } from '../plan/model/state.ts';
import type { Observed } from '../plan/rules/observed.ts';
import { sha256Hex } from '../plan/text/hash.ts';
import { counted } from '../plan/text/wording.ts';
import type { SimpleCommand } from '../shell/analysis.ts';
import { attribute, type Clues, extended } from './attribute.ts';
import { type CheckMatch, checksRunBy } from './checks.ts';
import { followRestored } from './restored.ts';
import type { OpenCall, RunState } from './run-state.ts';

export interface CallStart
  extends Pick<ActivityCall, 'callId' | 'tool' | 'summary' | 'paths' | 'changes' | 'worker' | 'wouldHold'> {
  type: 'start';
  /** The same in its result. */
  key: string;
  clues: Clues;
  commands?: SimpleCommand[];
  /** Why it was refused. The same call may be allowed later. */
  refusal?: string;
}

export interface CallEnd {
  type: 'end';
  key: string;
  outcome: CallOutcome;
  exitCode?: number;
  durationMs?: number;
  error?: string;
  /** The files that it really changed, where that is known. */
  paths?: string[];
  checkpoint?: CallCheckpoint;
  noCheckpoint?: string;
  said?: string;
  /** For a call whose start was not recorded. */
  start?: CallStart;
}

export type Observation =
  | CallStart
  | CallEnd
  | { type: 'prompt'; text?: string }
  | { type: 'interrupt' }
  | { type: 'stop'; message?: string; usage?: Usage; commit?: string }
  | { type: 'left'; because: LeftBecause }
  | { type: 'gap'; calls: number };

export interface ObservedChange {
  run: RunState;
  /** New or changed, to be stored by their `seq`. */
  entries: ActivityEntry[];
  events: Observed[];
}

/** An older call whose result never came is closed. */
const MOST_OPEN = 50;
const MOST_FAILURES = 20;
const MOST_CHECKPOINTS = 20;

class Observer implements ObservedChange {
  readonly run: RunState;
  readonly entries: ActivityEntry[] = [];
  readonly events: Observed[] = [];
  private readonly state: PlanState;
  private readonly at: string;

  constructor(state: PlanState, run: RunState, at: string) {
    this.state = state;
    this.at = at;
    this.run = { ...run, version: run.version + 1, lastAt: at, open: { ...run.open }, calls: { ...run.calls } };
  }

  note(kind: ActivityNote['kind'], text: string): void {
    this.entries.push({ seq: ++this.run.lastSeq, at: this.at, kind, text });
  }

  start({ type: _type, key, clues, commands, refusal, ...call }: CallStart): void {
    const { state, run } = this;
    if (call.worker === null && (state.observed.turn !== 'working' || state.observed.leftBecause))
      this.events.push({ type: 'turn_began', data: {} });
    // A call that waits, or whose answer was lost, is asked about again, and stays one entry.
    const isSame = run.open[key]?.entry.outcome === 'refused' || call.callId !== null;
    const earlier = isSame ? run.open[key] : undefined;
    if (!earlier) this.close(key, 'unknown');
    const entry: ActivityCall = {
      ...call,
      seq: earlier?.entry.seq ?? ++run.lastSeq,
      at: this.at,
      ...attribute(state, { ...call, ...clues }, run.trail),
      outcome: refusal === undefined ? 'running' : 'refused',
      exitCode: null,
      durationMs: null,
      error: refusal,
    };
    const checks = clues.command && commands ? checksRunBy(state, clues.command, commands) : [];
    run.open[key] = { entry, clues, checks };
    if (entry.changes && entry.outcome === 'running' && entry.step) run.current = entry.step;
    this.entries.push(entry);
    for (const oldest of Object.entries(run.open)
      .sort(([, a], [, b]) => b.entry.seq - a.entry.seq)
      .slice(MOST_OPEN))
      this.close(oldest[0], 'unknown');
  }

  end({ key, outcome, exitCode, durationMs, error, paths, said, start, checkpoint, noCheckpoint }: CallEnd): void {
    if (checkpoint && this.run.checkpoints?.includes(checkpoint.id)) return;
    if (this.run.open[key]?.entry.outcome !== 'running' && start) this.start(start);
    const open = this.run.open[key];
    if (!open) return;
    delete this.run.open[key];
    const entry: ActivityCall = {
      ...open.entry,
      paths: paths ?? open.entry.paths,
      outcome: outcome === 'unknown' ? 'ok' : outcome,
      exitCode: exitCode ?? null,
      durationMs: durationMs ?? Math.max(0, Date.parse(this.at) - Date.parse(open.entry.at)),
      error,
      noCheckpoint,
      ...(outcome === 'unknown' && { isResultUnknown: true }),
    };
    if (checkpoint) {
      const { files, ...rest } = checkpoint;
      entry.checkpoint = { ...rest, hash: sha256Hex(JSON.stringify(files)) };
      this.run.checkpoints = [...(this.run.checkpoints ?? []), checkpoint.id].slice(-MOST_CHECKPOINTS);
    }
    if (noCheckpoint || paths?.length) this.run.changesVersion = this.run.version;
    if (entry.basis !== 'reviewer' && (entry.basis !== 'reported' || paths)) {
      Object.assign(
        entry,
        attribute(this.state, { ...entry, ...open.clues, said: said ?? open.clues.said }, this.run.trail),
      );
    }
    if (entry.changes) this.run.trail = extended(this.run.trail, entry, said ?? open.clues.said);
    this.entries.push(entry);
    this.countFailure(entry, open);
    this.countWork(entry, open, paths !== undefined, checkpoint?.files);
    this.settleChecks(entry, open, outcome);
  }

  /** Ends a call whose result will not come. A refused one only stops being open. */
  close(key: string, outcome: 'unknown' | 'interrupted'): void {
    if (this.run.open[key]?.entry.outcome === 'running') this.end({ type: 'end', key, outcome });
    delete this.run.open[key];
  }

  /** A read's result may still be on its way, and a sub-agent may go on in the background. */
  closeTurn(outcome: 'unknown' | 'interrupted', isFinal = false): void {
    for (const [key, { entry }] of Object.entries(this.run.open)) {
      if (isFinal || (entry.worker === null && (entry.changes || outcome === 'interrupted'))) this.close(key, outcome);
    }
  }

  private countFailure({ summary, outcome }: ActivityCall, { clues }: OpenCall): void {
    if (clues.command === undefined || outcome === 'interrupted') return;
    const times = (this.run.failures.find((one) => one.summary === summary)?.times ?? 0) + 1;
    const others = this.run.failures.filter((one) => one.summary !== summary);
    this.run.failures = outcome === 'failed' ? [...others, { summary, times }].slice(-MOST_FAILURES) : others;
  }

  private countWork(
    entry: ActivityCall,
    { clues, checks }: OpenCall,
    arePathsExact: boolean,
    patches?: FilePatch[],
  ): void {
    const { observed } = this.state;
    // An edit that failed changed nothing. A command that failed may have.
    const hasChanged = entry.changes && (entry.outcome !== 'failed' || clues.command !== undefined);
    const files = hasChanged && (entry.outcome !== 'failed' || arePathsExact) ? entry.paths : [];
    if (!hasChanged || (entry.step === null && files.length === 0)) return;
    const step = entry.step ?? NO_STEP;
    const calls = (this.run.calls[step] ?? 0) + 1;
    this.run.calls[step] = calls;
    if (entry.step) this.run.current = entry.step;
    const known = new Set(observed.work[step]?.files);
    const added = [...new Set(files)].filter((file) => !known.has(file));
    const restored = this.newlyRestored(files, patches);
    if (added.length > 0 || !observed.work[step] || restored)
      this.events.push({
        type: 'work_observed',
        data: { step: entry.step, calls, files: added, ...(restored && { restored }) },
      });
    // What a check itself writes, such as a report, does not outdate the others.
    const hasFreshResult = [...observed.checks.values()].some(({ isStale }) => !isStale);
    if (files.length > 0 && checks.length === 0) this.run.checkParts = undefined;
    if (files.length > 0 && checks.length === 0 && hasFreshResult)
      this.events.push({ type: 'checks_outdated', data: {} });
  }

  /** Undefined if the list is as it was. Without patches, a file that the call changed no longer counts as restored. */
  private newlyRestored(paths: readonly string[], patches: FilePatch[] | undefined): string[] | undefined {
    const was = this.state.observed.restored;
    const { originals, restored } = followRestored(this.state, this.run.originals ?? [], patches ?? []);
    if (originals.length > 0) this.run.originals = originals;
    const now = patches ? restored : was.filter((path) => !paths.includes(path));
    return dequal(now, was) ? undefined : now;
  }

  /** The check's result, once each of its commands has one. */
  private addParts(
    check: string,
    { run, of }: NonNullable<CheckMatch['parts']>,
    result: CheckResult['result'],
  ): CheckResult['result'] | undefined {
    const known = new Map(Object.entries(this.run.checkParts ?? {})).get(check);
    const results = Array.from({ length: of }, (_, place) => (run.includes(place) ? result : (known?.[place] ?? null)));
    this.run.checkParts = { ...this.run.checkParts, [check]: results };
    if (results.includes(null)) return undefined;
    return results.includes('failed') ? 'failed' : results.includes('unclear') ? 'unclear' : 'passed';
  }

  private settleChecks({ seq }: ActivityCall, { checks }: OpenCall, outcome: CallOutcome): void {
    if (outcome === 'interrupted') return;
    for (const { check, ifOk, ifFailed, parts } of checks) {
      const own = outcome === 'unknown' ? 'unclear' : outcome === 'ok' ? ifOk : ifFailed;
      const result = parts ? this.addParts(check, parts, own) : own;
      if (!result) continue;
      const last = this.state.observed.checks.get(check);
      if (last?.result !== result || last.isStale)
        this.events.push({ type: 'check_ran', data: { check, result, call: seq } });
    }
  }
}

export function observe(state: PlanState, run: RunState, observation: Observation, at: string): ObservedChange {
  const observer = new Observer(state, run, at);
  switch (observation.type) {
    case 'start':
      observer.start(observation);
      break;
    case 'end':
      observer.end(observation);
      break;
    case 'prompt':
      observer.closeTurn('unknown');
      observer.note('prompt', observation.text ?? '');
      observer.events.push({ type: 'turn_began', data: { prompt: observation.text } });
      break;
    case 'interrupt':
      observer.closeTurn('interrupted');
      if (state.observed.turn === 'working') observer.events.push({ type: 'turn_ended', data: { message: null } });
      break;
    case 'stop': {
      const { message, usage, commit } = observation;
      observer.closeTurn('unknown');
      if (message) observer.note('closing', message);
      observer.events.push({ type: 'turn_ended', data: { message: message ?? null, usage, commit } });
      break;
    }
    case 'left':
      observer.closeTurn('unknown', true);
      if (state.observed.leftBecause !== observation.because)
        observer.events.push({ type: 'run_left', data: { because: observation.because } });
      break;
    case 'gap':
      observer.note('gap', `${counted(observation.calls, 'report')} of the hook did not reach the server.`);
  }
  return observer;
}
