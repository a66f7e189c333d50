// Which step a call belongs to: the one that was reported, or else the one that most speaks for, if enough does.
import type { Basis } from '../plan/api/activity.ts';
import { runOf, workSteps } from '../plan/model/runs.ts';
import type { PlanState, StepState } from '../plan/model/state.ts';
import { addScores, byCommand, byFiles, bySaid, byTodos, eachOf, POINTS } from './evidence.ts';
import { indexOf, type Scores } from './step-index.ts';

/** What a call gives away about its step, apart from its paths. */
export interface Clues {
  /** The uid of the irreversible step whose confirmation let it through. */
  confirmedStep?: string;
  /** In a transcript with no plan, the uid of the step that stands for its prompt. */
  promptStep?: string;
  /** The titles of the to-dos in progress. */
  todos?: string[];
  /** Names in the text that it edits. */
  symbols?: string[];
  /** The shell line. */
  command?: string;
  /** What the agent said last. */
  said?: string;
}

export interface CallToAttribute extends Clues {
  tool: string;
  summary: string;
  paths: readonly string[];
  changes: boolean;
  worker: string | null;
}

export interface Attribution {
  step: string | null;
  basis: Basis | null;
}

/** What the changing calls before this one leave behind. */
export interface Trail {
  /** The newest last. `path` is the call's first. */
  changes: { step: string; path?: string }[];
  /** What the agent had said before the last of them, and the part of that which was new. */
  said?: string;
  words?: string;
}

export const NO_TRAIL: Trail = { changes: [] };

const NONE: Attribution = { step: null, basis: null };
const TRAIL_LENGTH = 30;
const LONGEST_LINE_READ = 500;
/** Words that came before an earlier change may have been about that one only. */
const OLD_WORDS = 0.5;
/** Order only chooses among steps that fit. */
const ORDER = { previous: 1, sameFile: 0.5, notBegun: 0.6, ahead: 0.2 };
/** Documentation has the names of whatever it describes. */
const PROSE_FILE = /\.(?:mdx?|rst|txt|adoc)$/i;

const runningByRuns = new WeakMap<object, StepState[]>();

function runningIn(state: PlanState): StepState[] {
  if (state.progress.running === 0) return [];
  const running = runningByRuns.get(state.runs) ?? workSteps(state).filter(({ run }) => run.status === 'in_progress');
  runningByRuns.set(state.runs, running);
  return running;
}

function newIn(said = '', before = ''): string | undefined {
  const known = new Set(before.split('\n'));
  return (
    said
      .split('\n')
      .filter((line) => !known.has(line))
      .join('\n') || undefined
  );
}

function lastStepOf(trail: Trail, paths: readonly string[]): string | undefined {
  return trail.changes.findLast(({ path }) => path !== undefined && paths.includes(path))?.step;
}

/** Of equals, the first in the plan. */
function best(state: PlanState, scores: Scores, call: CallToAttribute, trail: Trail): string | undefined {
  const { positionOf } = state.graph;
  const previous = trail.changes.at(-1)?.step;
  const from = positionOf.get(previous ?? '') ?? 0;
  const sameFile = lastStepOf(trail, call.paths);
  let found: { step: string; points: number } | undefined;
  for (const [step, score] of scores) {
    if (score < POINTS.enough || !indexOf(state.graph).steps.has(step)) continue;
    const position = positionOf.get(step) ?? 0;
    const { status } = runOf(state, step);
    const isNotBegun = status === 'pending' && !state.observed.work[step];
    const points =
      score +
      (step === previous ? ORDER.previous : isNotBegun ? ORDER.notBegun : 0) +
      (step === sameFile ? ORDER.sameFile : 0) +
      (position >= from ? ORDER.ahead : 0) -
      (status === 'cancelled' || status === 'completed' ? 1 : 0) -
      position / 1e6;
    if (!found || points > found.points) found = { step, points };
  }
  return found?.step;
}

function plannedFor(state: PlanState, paths: readonly string[]): string[] {
  return paths
    .flatMap((path) => indexOf(state.graph).naming(path))
    .flatMap(({ step, isPlanned }) => (isPlanned ? step : []));
}

function evidenceOf(state: PlanState, call: CallToAttribute, trail: Trail): Scores {
  const { paths, command, said, symbols = [] } = call;
  const index = indexOf(state.graph);
  const scores = byFiles(index, paths);
  const isPlanned = plannedFor(state, paths).length > 0;
  if (command !== undefined || paths.length === 0)
    addScores(scores, byCommand(index, (command ?? `${call.tool} ${call.summary}`).slice(0, LONGEST_LINE_READ)));
  if (isPlanned || paths.some((path) => !PROSE_FILE.test(path)))
    addScores(scores, index.sharing(symbols), POINTS.symbols);
  const fresh = newIn(said, trail.said);
  const words = fresh ?? trail.words;
  if (said && words) addScores(scores, bySaid(state.graph, words, paths), fresh ? 1 : OLD_WORDS);
  const sameFile = lastStepOf(trail, paths);
  return sameFile && !isPlanned ? addScores(scores, eachOf([sameFile]), POINTS.enough) : scores;
}

export function attribute(state: PlanState, call: CallToAttribute, trail: Trail): Attribution {
  if (call.confirmedStep) return { step: call.confirmedStep, basis: 'reported' };
  if (call.promptStep) return { step: call.promptStep, basis: 'inferred' };
  const running = runningIn(state);
  const reported = running.filter(({ run }) => !run.startReported);
  const own = reported.filter(({ run }) => run.worker === call.worker);
  const claimed = (own.length > 0 ? own : reported).map(({ content }) => content.uid);
  if (claimed.length > 0) {
    const planned = new Set(claimed.length > 1 ? plannedFor(state, call.paths) : []);
    return { step: claimed.find((step) => planned.has(step)) ?? claimed.at(-1) ?? null, basis: 'reported' };
  }
  // Agents often leave a to-do in progress while they go on, so a file that another step plans outweighs it.
  const byTodo = addScores(
    byTodos(state.graph, call.todos ?? []),
    eachOf(running.map(({ content }) => content.uid)),
    POINTS.todo,
  );
  const scores = call.changes
    ? evidenceOf(state, call, trail)
    : addScores(new Map(), eachOf(plannedFor(state, call.paths)), POINTS.plannedFile);
  const step = best(state, addScores(scores, byTodo), call, trail);
  return step ? { step, basis: (byTodo.get(step) ?? 0) >= POINTS.enough ? 'todo' : 'inferred' } : NONE;
}

/** The trail after a changing call has ended. */
export function extended(
  trail: Trail,
  { step, paths: [path] }: Pick<Attribution, 'step'> & Pick<CallToAttribute, 'paths'>,
  said: string | undefined,
): Trail {
  const heard = said ? { ...trail, said, words: newIn(said, trail.said) ?? trail.words } : trail;
  if (step === null) return heard;
  const others = trail.changes.filter((change) => change.path !== path);
  return { ...heard, changes: [...others, { step, path }].slice(-TRAIL_LENGTH) };
}
