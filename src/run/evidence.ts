// What each kind of clue says for each step, in points.
import type { PlanGraph } from '../plan/model/graph.ts';
import { fileNameOf, folderOf } from '../plan/text/paths.ts';
import { bareNameOf, indexOf, isTestFile, type Scores, type StepIndex, subjectOf } from './step-index.ts';

/** A step needs `enough`. Likenesses give up to their points, and the others all of them or none. */
export const POINTS = {
  enough: 3,
  plannedFile: 12,
  quotedCommand: 8,
  mentionedFile: 4,
  sameSubject: 3,
  namedFolder: 3,
  testStep: 3,
  sameFolder: 1,
  pathLikeness: 4,
  commandLikeness: 5,
  todo: 4,
  saidNumber: 5,
  saidLikeness: 7,
  symbols: 7,
} as const;

/** "Step 2", "Fix #3" and "Task 1.2", or a number that opens a line: "2. Add …", "**3)** …". */
const STEP_NUMBER =
  /\b(?:step|task|fix|change|phase|part|item) #?(\d+(?:\.\d+)*[a-z]?)\b|^[#* ]*(\d+(?:\.\d+)*[a-z]?)[.):]\W/gim;
const SENTENCE_END = /(?<=[^\d\s][.!?]|\w \d[.!?])\s+|\n+/;
/** A sentence about work that is behind the agent, unless it goes on to the next. */
const LOOKS_BACK = /\b(?:done|completed?|finished|pass(?:es|ed))\b/i;
const LOOKS_AHEAD = /\b(?:now|next|let me|moving)\b/i;
const SENTENCES_READ = 3;
/** Names that say nothing of what a file is about. */
const GENERIC_NAME = /^(?:index|main|mod|lib|init|page|rout|typ|util|readm)$/;
const LEAST_TODO_LIKENESS = 0.25;
const MOST_PATHS_READ = 20;

export function addScores(total: Scores, scores: Scores | undefined, points = 1): Scores {
  for (const [step, score] of scores ?? []) total.set(step, (total.get(step) ?? 0) + score * points);
  return total;
}

export function eachOf(steps: Iterable<string>): Scores {
  return new Map([...steps].map((step) => [step, 1]));
}

/** The step, or the steps of the group, whose number the text gives last. */
function numberedIn(graph: PlanGraph, text: string): Scores {
  const [, named, opening] = [...text.matchAll(STEP_NUMBER)].at(-1) ?? [];
  const uid = graph.uidOf.get(named ?? opening ?? '');
  const found = new Set(uid ? [uid] : []);
  for (const step of found) for (const child of graph.children.get(step) ?? []) found.add(child);
  return eachOf(found);
}

/** For a file that no step plans to change. */
function relatedTo(index: StepIndex, path: string): Scores {
  const subject = subjectOf(path);
  const scores = addScores(new Map(), index.likeness(bareNameOf(path)), POINTS.pathLikeness);
  if (!GENERIC_NAME.test(subject)) {
    const about = [index.subjects, index.symbols].flatMap((named) => [...(named.get(subject)?.keys() ?? [])]);
    addScores(scores, eachOf(about), POINTS.sameSubject);
  }
  if (isTestFile(path)) addScores(scores, index.testSteps, POINTS.testStep);
  const parts = path.split('/').slice(0, -1);
  // A plan may name a folder by the end of its path. One further up says less.
  const above = parts.flatMap((_, end) =>
    parts.slice(0, end + 1).map((_, start) => ({ folder: `${parts.slice(start, end + 1).join('/')}/`, end })),
  );
  const nearest = above.findLast(({ folder }) => index.namedFolders.has(folder));
  if (nearest)
    addScores(scores, index.namedFolders.get(nearest.folder), POINTS.namedFolder / (parts.length - nearest.end));
  return addScores(scores, index.usedFolders.get(folderOf(path)), POINTS.sameFolder);
}

export function byFiles(index: StepIndex, paths: readonly string[]): Scores {
  const best: Scores = new Map();
  for (const [at, path] of paths.entries()) {
    const naming = index.naming(path);
    const planned = eachOf(naming.flatMap(({ step, isPlanned }) => (isPlanned ? step : [])));
    const mentioned = eachOf(naming.flatMap(({ step }) => (planned.has(step) ? [] : step)));
    const scores = planned.size > 0 || at >= MOST_PATHS_READ ? new Map() : relatedTo(index, path);
    addScores(addScores(scores, planned, POINTS.plannedFile), mentioned, POINTS.mentionedFile);
    // Of a call that changes several files, the best counts, and each further one breaks a tie.
    for (const [step, score] of scores)
      best.set(step, Math.max(score, best.get(step) ?? 0) + (planned.has(step) && best.has(step) ? 1 : 0));
  }
  return best;
}

/** A to-do may cover several steps. Its number counts for less than its words: agents number their own lists. */
export function byTodos(graph: PlanGraph, todos: readonly string[]): Scores {
  const best: Scores = new Map();
  for (const todo of todos) {
    const scores = addScores(indexOf(graph).likeness(todo), numberedIn(graph, todo), LEAST_TODO_LIKENESS);
    const most = [...scores.values()].reduce((a, b) => Math.max(a, b), 0);
    for (const [step, score] of scores) {
      if (score >= LEAST_TODO_LIKENESS) best.set(step, Math.max((POINTS.todo * score) / most, best.get(step) ?? 0));
    }
  }
  return best;
}

/** The name of the file that is being changed is left out, since it has been counted. */
export function bySaid(graph: PlanGraph, said: string, paths: readonly string[]): Scores {
  const text = said
    .split(SENTENCE_END)
    .filter((sentence) => sentence && (!LOOKS_BACK.test(sentence) || LOOKS_AHEAD.test(sentence)))
    .slice(-SENTENCES_READ)
    .join('\n');
  const rest = paths.length === 1 ? text.replaceAll(fileNameOf(paths[0] ?? ''), ' ') : text;
  const scores = addScores(new Map(), indexOf(graph).likeness(rest), POINTS.saidLikeness);
  return addScores(scores, numberedIn(graph, text), POINTS.saidNumber);
}

export function byCommand(index: StepIndex, line: string): Scores {
  const scores = addScores(new Map(), index.likeness(line), POINTS.commandLikeness);
  return addScores(scores, eachOf(index.quoting(line)), POINTS.quotedCommand);
}
