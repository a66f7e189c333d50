// How far each step has come, and the counts that groups and the plan derive from that.
import { type ChunkedList, chunked, itemAt, withItem } from './chunked-list.ts';
import { ancestorsOf, contentOf, isGroup, type PlanGraph } from './graph.ts';
import type { Progress, StepStatus } from './schema.ts';
import type { PlanState, StepRun, StepState } from './state.ts';

type Tally = Exclude<keyof Progress, 'total'>;

const NO_PROGRESS: Progress = {
  total: 0,
  pending: 0,
  running: 0,
  completed: 0,
  cancelled: 0,
  failed: 0,
  replaced: 0,
  flagged: 0,
};

const UNSTARTED: StepRun = {
  status: 'pending',
  attempts: 0,
  failures: 0,
  failure: null,
  action: null,
  call: null,
  worker: null,
  confirmations: [],
  evidence: null,
  unverified: false,
  flagged: false,
  skippedBy: null,
  startedAt: null,
  endedAt: null,
  startReported: false,
  endedByCall: false,
  progress: null,
};

function positionIn(graph: PlanGraph, uid: string): number {
  const position = graph.positionOf.get(uid);
  if (position === undefined) throw new RangeError(`No step has the uid ${uid}`);
  return position;
}

export function runOf(state: PlanState, uid: string): StepRun {
  return itemAt(state.runs, positionIn(state.graph, uid));
}

export function stepOf(state: PlanState, uid: string): StepState {
  return { content: contentOf(state.graph, uid), run: runOf(state, uid) };
}

export function allSteps(state: PlanState): StepState[] {
  return state.content.steps.map((content, position) => ({ content, run: itemAt(state.runs, position) }));
}

/** The steps that are no groups. */
export function leafSteps(state: PlanState): StepState[] {
  return allSteps(state).filter(({ run }) => !run.progress);
}

/** The leaves, without failed steps that were replaced. */
export function workSteps(state: PlanState): StepState[] {
  return leafSteps(state).filter(({ content }) => !state.graph.replacedBy.has(content.uid));
}

export function openCount(progress: Progress): number {
  return progress.pending + progress.running + progress.failed + progress.flagged;
}

function tallyOf(graph: PlanGraph, uid: string, run: StepRun): Tally {
  if (run.status === 'in_progress') return 'running';
  if (run.status === 'failed' && graph.replacedBy.has(uid)) return 'replaced';
  if (run.status === 'completed' && run.flagged) return 'flagged';
  return run.status;
}

function groupStatus(progress: Progress): StepStatus {
  if (openCount(progress) === 0) return progress.completed > 0 ? 'completed' : 'cancelled';
  if (progress.running > 0) return 'in_progress';
  if (progress.failed > 0) return 'failed';
  return progress.completed + progress.flagged > 0 ? 'in_progress' : 'pending';
}

function groupRun(progress: Progress): StepRun {
  return { ...UNSTARTED, status: groupStatus(progress), progress };
}

/** Changes one step, and with it the counts of its groups and of the plan. */
export function withRun(state: PlanState, uid: string, change: Partial<StepRun>): PlanState {
  const { graph } = state;
  const before = runOf(state, uid);
  const after = { ...before, ...change };
  let runs = withItem(state.runs, positionIn(graph, uid), after);
  const from = tallyOf(graph, uid, before);
  const to = tallyOf(graph, uid, after);
  if (from === to) return { ...state, runs };

  const move = (counts: Progress): Progress => ({ ...counts, [from]: counts[from] - 1, [to]: counts[to] + 1 });
  for (const group of ancestorsOf(graph, uid)) {
    runs = withItem(runs, positionIn(graph, group), groupRun(move(runOf(state, group).progress ?? NO_PROGRESS)));
  }
  return { ...state, runs, progress: move(state.progress) };
}

/** Carries each step's progress into a new revision, and recounts the totals. */
export function carryRuns(
  graph: PlanGraph,
  previousRun: (uid: string) => StepRun | undefined,
): { runs: ChunkedList<StepRun>; progress: Progress } {
  const progress = { ...NO_PROGRESS };
  const groups = new Map([...graph.children.keys()].map((uid) => [uid, { ...NO_PROGRESS }]));
  const runs = graph.steps.map(({ uid, dropped }) => {
    if (isGroup(graph, uid)) return UNSTARTED;
    const previous = previousRun(uid);
    let run = previous && !previous.progress ? previous : UNSTARTED;
    if (dropped) run = { ...run, status: 'cancelled' };
    else if (run.status === 'cancelled' && !run.skippedBy) run = { ...run, status: 'pending' };

    const tally = tallyOf(graph, uid, run);
    for (const counts of [progress, ...ancestorsOf(graph, uid).flatMap((group) => groups.get(group) ?? [])]) {
      counts.total += 1;
      counts[tally] += 1;
    }
    return run;
  });
  for (const [uid, counts] of groups) runs[positionIn(graph, uid)] = groupRun(counts);
  return { runs: chunked(runs), progress };
}
