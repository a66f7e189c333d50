// The files that each step, and the plan as a whole, means to change, going by their words.
import { appendTo } from '../model/graph.ts';
import type { ParsedPlan } from '../model/parsed-plan.ts';
import type { AffectedFile } from '../model/schema.ts';
import type { StepContent } from '../model/step-fields.ts';
import { type FileMention, mentionsIn, mentionsInTitle } from '../text/file-mentions.ts';
import { fileNameOf, folderOf } from '../text/paths.ts';

type StepText = Pick<StepContent, 'id' | 'title' | 'description'>;

export interface PlannedFiles {
  /** By the step's position. */
  ofSteps: string[][];
  ofPlan: AffectedFile[];
}

/** Names that a project keeps at its root, whatever else is called the same. */
const ROOT_NAME =
  /^(?:(?:README|CHANGELOG|CONTRIBUTING|CLAUDE|AGENTS)\.md|package\.json|tsconfig\.json|go\.mod|\..*|[^.]+|.*\.(?:toml|lock|config\.\w+))$/;
/** "changes 1, 2 and 4" in a row of the summary. */
const STEP_NUMBERS = /\b(?:steps?|changes?|tasks?|fix(?:es)?) #?(\d[\d.]*(?:(?:, ?| and | ?& ?)\d[\d.]*)*)/i;
const CODE_NAME = /`([A-Za-z_][\w.]{4,})(?:\(\))?`/g;
/** Past this many comparisons, the summary's files are not searched for in the steps' words. */
const MOST_COMPARISONS = 20_000;

const endsWithPath = (path: string, tail: string): boolean => path.endsWith(`/${tail}`);
const extensionOf = (path: string): string => path.slice(path.lastIndexOf('.'));
const lastWordOf = (path: string): string => fileNameOf(path).replace(/^.*[-_]/, '');

function only<Item>(items: Iterable<Item>): Item | undefined {
  const [first, ...others] = new Set(items);
  return others.length === 0 ? first : undefined;
}

/** Completes "store.js" to "src/store.js" where the plan gives the whole path elsewhere. */
class PathResolver {
  private readonly byName = new Map<string, string[]>();
  /** For an extension, or the last word of a name, the one folder that has such files. Null for several. */
  private readonly folders = new Map<string, string | null>();

  constructor(paths: Iterable<string>) {
    for (const path of new Set(paths)) {
      const [folder, name] = [folderOf(path), fileNameOf(path)];
      if (!folder) continue;
      if ((this.byName.get(name)?.length ?? 0) < 50) appendTo(this.byName, name, path);
    }
    for (const path of [...this.byName.values()].flat()) {
      if (this.longer(path).length > 0) continue;
      for (const key of [extensionOf(path), lastWordOf(path)]) {
        const known = this.folders.get(key);
        this.folders.set(key, known === undefined || known === folderOf(path) ? folderOf(path) : null);
      }
    }
  }

  private longer(path: string): string[] {
    return (this.byName.get(fileNameOf(path)) ?? []).filter((other) => endsWithPath(other, path));
  }

  resolve({ path, line }: FileMention, nearby: ReadonlySet<string>): string {
    const longer = this.longer(path);
    const beside = only(longer.filter((other) => nearby.has(other)));
    if (/\broot\b/i.test(line) || /^\.\w+\//.test(path)) return path;
    if (beside || ROOT_NAME.test(path)) return beside ?? path;
    const whole = longer.filter((other) => !longer.some((longest) => endsWithPath(longest, other)));
    if (whole.length > 0 || folderOf(path)) return only(whole) ?? path;
    return (this.folders.get(lastWordOf(path)) ?? '') + path;
  }

  /** The folder of a file that is split or joined by new ones: they are named without it. */
  folderForNew(path: string): string {
    return folderOf(path) || ROOT_NAME.test(path) ? '' : (this.folders.get(extensionOf(path)) ?? '');
  }
}

/** The positions of the steps that a row of the summary describes: by number, or by a name that both use. */
function stepsDescribed({ path, line }: FileMention, steps: readonly StepText[]): number[] {
  const ids = STEP_NUMBERS.exec(line)?.[1]?.match(/\d+(?:\.\d+)*/g);
  const positions = (test: (step: StepText) => boolean): number[] =>
    steps.flatMap((step, at) => (test(step) ? at : []));
  if (ids) return positions(({ id }) => ids.includes(id));
  if (steps.length === 1) return [0];
  const stem = fileNameOf(path)
    .replace(/(?<=.)\.[^.]*$/, '')
    .toLowerCase();
  const titled =
    stem.length < 4
      ? []
      : positions(({ title }) =>
          title
            .toLowerCase()
            .split(/[^\w.-]+/)
            .includes(stem),
        );
  if (titled.length === 1) return titled;
  const names = [...line.matchAll(CODE_NAME)].flatMap(([, name = '']) => (path.endsWith(name) ? [] : name));
  const naming = positions(({ title, description }) => names.some((name) => (title + description).includes(name)));
  return naming.length === 1 ? naming : [];
}

/** `stated` is the list that a plan gives as data. It is its summary, and is never added to. */
export function plannedFiles(steps: readonly StepText[], notes: string, stated: readonly AffectedFile[]): PlannedFiles {
  const inSteps = steps.map(({ title, description }) => [...mentionsInTitle(title), ...mentionsIn(description)]);
  const inNotes = mentionsIn(notes);
  const rows = new Set(inNotes.flatMap(({ role, line }) => (role === 'subject' ? line : [])));
  const summary = inNotes.filter(
    ({ inSummary, role, line }) => inSummary && (role === 'subject' || (role === 'object' && !rows.has(line))),
  );
  const everyPath = [...stated, ...inSteps.flat(), ...inNotes].map(({ path }) => path);
  const resolver = new PathResolver(everyPath);
  const listed = new Set(stated.map(({ path }) => path));
  const summarised = summary.map((mention) => ({ ...mention, path: resolver.resolve(mention, new Set()) }));
  for (const { path } of summarised) listed.add(path);

  const changeTypes = new Map<string, string>();
  const note = (path: string, changeType: string): void => {
    if (!changeTypes.get(path)) changeTypes.set(path, changeType);
  };
  const ofSteps = inSteps.map((mentions) => {
    const nearby = new Set(mentions.flatMap(({ path, role }) => (role === 'reference' ? [] : path)));
    const hasSubject = mentions.some(({ role }) => role === 'subject');
    const paths = new Set<string>();
    for (const mention of mentions) {
      const { role, changeType } = mention;
      const found = resolver.resolve(mention, nearby);
      const path = changeType === 'create' ? resolver.folderForNew(found) + found : found;
      const isChanged =
        role === 'subject' ||
        (role === 'object' && (!hasSubject || listed.has(path) || folderOf(mention.path) !== '')) ||
        (role === 'passing' && !hasSubject && listed.has(path));
      if (!isChanged) continue;
      paths.add(path);
      note(path, changeType);
    }
    return paths;
  });

  const untouched = summarised.filter(({ path }) => !changeTypes.has(path));
  if (untouched.length * steps.length <= MOST_COMPARISONS) {
    for (const mention of untouched) for (const at of stepsDescribed(mention, steps)) ofSteps[at]?.add(mention.path);
  }
  for (const { path, changeType } of summarised) note(path, changeType);
  const inferred = [...changeTypes].map(([path, changeType]) => ({ path, changeType, inferred: true as const }));
  return { ofSteps: ofSteps.map((paths) => [...paths]), ofPlan: stated.length > 0 ? [...stated] : inferred };
}

export function plannedFilesOf({ steps, notes = '', files = [] }: ParsedPlan): PlannedFiles {
  const texts = steps.map(({ id, title, description = '' }, at) => ({ id: id ?? String(at + 1), title, description }));
  return plannedFiles(texts, notes, files);
}
