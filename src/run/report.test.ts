// Random runs, reported and observed. What the report must say is worked out here without the record's code.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ActivityEntry } from '../plan/api/activity.ts';
import { fold } from '../plan/events/fold.ts';
import { leafSteps } from '../plan/model/runs.ts';
import type { PlanState } from '../plan/model/state.ts';
import { answersOf } from '../plan/record/answers.ts';
import { Recording } from '../plan/record/recording.ts';
import { reportOf } from '../plan/record/report.ts';
import { timelineOf } from '../plan/record/timeline.ts';
import { trackOf } from '../plan/record/track.ts';
import { move, moves, planFile } from '../plan/testing/random-plays.ts';
import { Scene } from '../plan/testing/scene.ts';
import { observe } from './observe.ts';
import { NEW_RUN } from './run-state.ts';

const MINUTE = 60_000;
const PLANNED = ['src/a.ts', 'src/b.ts'];
const FILES = PLANNED.map((path) => ({ path, changeType: 'modify' }));

class WatchedScene extends Scene {
  run = NEW_RUN;
  entries: ActivityEntry[] = [];
  /** Each edit, with the files that the plan named when a person last approved or edited it. */
  edits: { path: string; outcome: string; approved: string[] }[] = [];

  see(observation) {
    const { run, entries, events } = observe(this.state, this.run, observation, this.context(null).at);
    if (events.length > 0 && this.agent('observe', { events }) !== 'ok') return false;
    this.run = run;
    for (const entry of entries) this.entries[entry.seq - 1] = entry;
    return true;
  }

  editFile(path, outcome) {
    const start = { key: 'k', callId: null, tool: 'Edit', summary: path, paths: [path], changes: true, worker: null };
    const seen = this.events.findLast(
      ({ type, data, actor }) =>
        (type === 'review_decided' && data.decision === 'approve') ||
        (type === 'plan_revised' && actor.role !== 'agent'),
    );
    const approved = statesOf(this)[(seen?.seq ?? 1) - 1]!.content.fields.files.map((file) => file.path);
    if (this.see({ type: 'end', key: 'k', outcome, start: { type: 'start', ...start, clues: {} } }))
      this.edits.push({ path, outcome, approved });
  }
}

const paths = fc.constantFrom(...PLANNED, 'src/c.ts', 'lib/d.ts', 'e.md');
const observedMoves = fc.oneof(
  move(6, [paths, fc.constantFrom('ok', 'ok', 'failed')], (scene, path, outcome) => scene.editFile(path, outcome)),
  move(1, [], (scene) => scene.see({ type: 'prompt', text: 'Go on' })),
  move(2, [], (scene) => scene.see({ type: 'stop' })),
  move(1, [], (scene) => scene.reviewer('accept')),
);
const plays = fc.array(
  fc.tuple(fc.oneof({ weight: 3, arbitrary: moves }, { weight: 1, arbitrary: observedMoves }), fc.nat(3)),
  { minLength: 15, maxLength: 40 },
);

function statesOf({ events }: Scene): PlanState[] {
  const states: PlanState[] = [];
  for (const event of events) states.push(fold(states.at(-1) ?? null, event));
  return states;
}

/** Each step that is to run, with all that a reviewer reads of it but its number. */
function liveSteps({ content }: PlanState) {
  return new Map(
    content.steps
      .filter(({ dropped }) => !dropped)
      .map(({ uid, title, description, parent, replaces, irreversible, dependsOn }) => [
        uid,
        { replaces, text: JSON.stringify([title, description, parent, replaces, irreversible, dependsOn.toSorted()]) },
      ]),
  );
}

/** "12 Dropped uid-3", for each difference after the first approval. */
function expectedChanges({ events }: Scene, states: PlanState[]): string[] {
  const approval = events.find(({ type, data }) => type === 'review_decided' && data.decision === 'approve');
  return events.slice(approval?.seq ?? 1).flatMap(({ seq, type, data }) => {
    const [before, after] = [liveSteps(states[seq - 2]!), liveSteps(states[seq - 1]!)];
    const changes = [...before.keys()].filter((uid) => !after.has(uid)).map((uid) => `Dropped ${uid}`);
    for (const [uid, { text, replaces }] of after) {
      if (!before.has(uid)) changes.push(`Added ${uid}`, ...(replaces ? [`Replaced ${replaces}`] : []));
      else if (before.get(uid)!.text !== text) changes.push(`Changed ${uid}`);
    }
    if (states[seq - 2]!.content.fields.goal !== states[seq - 1]!.content.fields.goal) changes.push('Changed goal');
    if (type === 'step_skipped') changes.push(`Skipped ${data.step}`);
    if (type === 'step_started' && data.attempt > 1) changes.push(`Retried ${data.step}`);
    if (type === 'run_accepted') changes.push(...data.cancelled.map((uid) => `Left out ${uid}`));
    return changes.map((change) => `${seq} ${change}`);
  });
}

/** Looks at the plan in the middle of every minute. */
function expectedMinutes({ events }: Scene, states: PlanState[], total: number) {
  const minutes = { running: 0, waiting: 0 };
  for (let minute = 0; minute < total; minute += 1) {
    const state = states[events.findLastIndex(({ at }) => Date.parse(at) <= minute * MINUTE)]!;
    const { outcome, progress, review, block, paused, requests, observed } = state;
    const isHeld = (review && !review.changesRequested) || block || paused || progress.flagged > 0;
    if (outcome) continue;
    if (progress.running > 0) minutes.running += 1;
    else if (isHeld || requests.length > 0 || (observed.turn === 'idle' && !observed.isAccepted)) minutes.waiting += 1;
  }
  return minutes;
}

test("the report's lists are the difference between the plan as approved and the log, and its times add up", () => {
  const totals = { changes: 0, offPlan: 0, failures: 0, irreversible: 0, done: 0, waiting: 0 };
  const property = fc.property(planFile, plays, (file, played) => {
    const scene = new WatchedScene({ ...file, files: FILES });
    for (const [{ values, play }, pause] of played) {
      scene.minute += pause;
      play(scene, ...values);
    }
    const { events, edits, entries, state } = scene;
    const states = statesOf(scene);
    const recording = new Recording(events, { entries, hasCode: false });
    const now = scene.minute * MINUTE;
    const sections = reportOf(recording, now);
    const rows = (title) => sections.find((section) => section.title === title)!.table?.rows ?? [];
    const named = (line) => line.replace(/uid-\d+$/, (uid) => recording.nameOf(uid));

    const changes = rows('Changes after approval').flatMap(({ seq, cells: [step, change] }) => {
      if (step !== 'The plan') return `${seq} ${String(change).split('.')[0]} ${step}`;
      return String(change).includes("plan's goal") ? `${seq} Changed goal` : [];
    });
    expect(changes.sort()).toEqual(expectedChanges(scene, states).map(named).sort());

    const firstEdits = edits.filter(
      (edit) => edit === edits.find((one) => one.path === edit.path && one.outcome === 'ok'),
    );
    const offPlan = firstEdits.filter(({ path, approved }) => approved.length > 0 && !approved.includes(path));
    expect(rows('Files off plan').map(({ cells }) => cells[0])).toEqual(offPlan.map(({ path }) => `\`${path}\``));

    const failedSteps = events.filter(({ type, data }) => type === 'step_failed' && !data.declined);
    const failures = rows('Failures');
    expect(failures.filter(({ call }) => !call).map(({ seq }) => seq)).toEqual(failedSteps.map(({ seq }) => seq));
    expect(failures.filter(({ call }) => call)).toHaveLength(
      edits.filter(({ outcome }) => outcome === 'failed').length,
    );

    const starts = events.filter(
      ({ seq, type, data }) =>
        type === 'step_started' && states[seq - 1]!.content.steps.find(({ uid }) => uid === data.step)!.irreversible,
    );
    const acts = rows('Irreversible steps').filter(({ cells }) =>
      /^(Completed|Failed|No result)/.test(String(cells[3])),
    );
    expect(acts.map(({ seq }) => seq)).toEqual(starts.map(({ seq }) => seq));

    const done = leafSteps(state).filter(({ run }) => run.status === 'completed');
    expect(rows('Steps').flatMap(({ cells: [step, result] }) => (/ done/.test(String(result)) ? step : []))).toEqual(
      done.map(({ content }) => recording.nameOf(content.uid)),
    );

    const { start, end, split } = timelineOf(recording, now);
    const minutes = expectedMinutes(scene, states, end / MINUTE);
    expect([start, split.working + split.waiting + split.idle]).toEqual([0, end]);
    expect(end).toBeGreaterThanOrEqual(Date.parse(events.at(-1)!.at));
    expect(split.idle).toBeGreaterThanOrEqual(0);
    expect(split.waiting).toBe(minutes.waiting * MINUTE);
    if (entries.length > 0) expect(split.working).toBeGreaterThanOrEqual(minutes.running * MINUTE);
    else expect(split.working).toBe(minutes.running * MINUTE);

    const track = trackOf(recording);
    for (const { seq, call } of answersOf(recording, now).flatMap(({ lines }) => lines))
      if (seq) expect(track.stop(track.positionOf({ seq, call }))).toMatchObject(call ? { seq, call } : { seq });

    const counts = { changes, offPlan, failures, irreversible: starts, done };
    for (const [name, list] of Object.entries(counts)) totals[name] += list.length;
    totals.waiting += minutes.waiting;
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 20_261_231), numRuns: Number(process.env.RUNS ?? 150) });
  // Empty lists would be equal too.
  for (const count of Object.values(totals)) expect(count).toBeGreaterThan(15);
}, 600_000);
