// The files that the plan names, against those that the run changed.
import { NO_STEP } from '../model/observed.ts';
import { leafSteps } from '../model/runs.ts';
import type { PlanState } from '../model/state.ts';

export interface OffPlanFile {
  path: string;
  /** The uids of the steps whose calls changed it. */
  steps: string[];
  /** It plainly goes with planned work: a test of a planned file, a lockfile or generated output. */
  isIncidental: boolean;
  /** What the user had asked in mid-run when it first changed. */
  prompt: string | null;
}

const LOCKFILE = /(?:^|\/)(?:[\w.-]+[.-]lock(?:\.json|\.yaml|b)?|go\.sum|npm-shrinkwrap\.json)$/;
const GENERATED =
  /(?:^|\/)(?:dist|build|coverage|generated|__generated__|__snapshots__|__pycache__)\/|\.(?:snap|tsbuildinfo|pb\.go)$|[._]gen(?:erated)?\.\w+$/;
/** What makes `cart.test.ts`, `cart_test.go`, `test_cart.py` and `CartTests.cs` tests of `cart`. */
const TEST_MARK = /^test_|[._-](?:test|spec)s?(?=\.)|(?<=[a-z])Tests?(?=\.)/;
const GLOB = /[*?]/;

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
const stemOf = (name: string): string => name.replace(/\..*/s, '').toLowerCase();

/** A plan may name a file by the end of its path, a whole folder, or a pattern. */
export function namesFile(named: string, path: string): boolean {
  if (GLOB.test(named)) {
    const [start = '', ...rest] = named.split(GLOB);
    return `/${path}`.includes(start && `/${start}`) && path.endsWith(rest.at(-1) ?? '');
  }
  return `/${path}`.endsWith(`/${named}`) || `/${path}`.includes(`/${named.replace(/\/$/, '')}/`);
}

const named = new WeakMap<PlanState['content'], string[]>();

function plannedFiles({ content }: PlanState): string[] {
  const files = named.get(content) ?? [
    ...new Set([...content.fields.files.map(({ path }) => path), ...content.steps.flatMap((step) => step.files)]),
  ];
  named.set(content, files);
  return files;
}

export function namesFiles(state: PlanState): boolean {
  return plannedFiles(state).length > 0;
}

function isAddedByReviewer({ heldCalls }: PlanState, path: string): boolean {
  return heldCalls.some(
    ({ addsFiles, state, confirmedBy }) =>
      (state === 'confirmed' || state === 'used') && confirmedBy.length > 0 && addsFiles?.includes(path),
  );
}

export function isPlanned(state: PlanState, path: string): boolean {
  return plannedFiles(state).some((file) => namesFile(file, path)) || isAddedByReviewer(state, path);
}

export function isIncidental(state: PlanState, path: string): boolean {
  if (LOCKFILE.test(path) || GENERATED.test(path)) return true;
  const tested = TEST_MARK.test(nameOf(path)) && stemOf(nameOf(path).replace(TEST_MARK, ''));
  return !!tested && plannedFiles(state).some((file) => stemOf(nameOf(file)) === tested);
}

/** A plan that names no file at all has none off it. */
export function offPlanFiles(state: PlanState): OffPlanFile[] {
  const { work, filePrompts } = state.observed;
  if (Object.keys(work).length === 0 || !namesFiles(state)) return [];
  const found = new Map<string, OffPlanFile>();
  for (const [uid, { files }] of Object.entries(work)) {
    for (const path of files.filter((file) => !isPlanned(state, file))) {
      const prompt = filePrompts.get(path) ?? null;
      const file = found.get(path) ?? { path, steps: [], isIncidental: isIncidental(state, path), prompt };
      if (uid !== NO_STEP) file.steps.push(uid);
      found.set(path, file);
    }
  }
  return [...found.values()];
}

/** Those that a reviewer should look at now. */
export function strayFiles(state: PlanState): OffPlanFile[] {
  return offPlanFiles(state).filter(
    ({ path, isIncidental }) => !isIncidental && !state.observed.restored.includes(path),
  );
}

function changedFiles({ observed }: PlanState): string[] {
  return [...new Set(Object.values(observed.work).flatMap(({ files }) => files))];
}

/** Named by the plan, and not seen to change. */
export function untouchedFiles(state: PlanState): string[] {
  const changed = changedFiles(state);
  return plannedFiles(state).filter((file) => !changed.some((path) => namesFile(file, path)));
}

/** The uids of steps that the agent reported done, though none of their files was seen to change. */
export function doneWithoutChanges(state: PlanState): string[] {
  const untouched = new Set(untouchedFiles(state));
  return leafSteps(state)
    .filter(
      ({ run, content }) =>
        run.status === 'completed' && content.files.length > 0 && content.files.every((file) => untouched.has(file)),
    )
    .map(({ content }) => content.uid);
}
