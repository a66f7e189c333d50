// What each step of a revision names, so that a call is compared only with the steps that share something with it.
import { ancestorsOf, appendTo, contentOf, isGroup, type PlanGraph } from '../plan/model/graph.ts';
import type { StepContent } from '../plan/model/step-fields.ts';
import { fileNameOf, folderOf, pathsIn } from '../plan/text/paths.ts';
import { symbolsIn } from './symbols.ts';
import { nameTerm, termsIn } from './terms.ts';

/** By step uid. */
export type Scores = Map<string, number>;

interface Naming {
  step: string;
  path: string;
  /** False where the step only speaks of the file. */
  isPlanned: boolean;
}

const LONGEST_READ = 20_000;
/** A term that more steps have tells none of them apart. */
const MOST_STEPS_A_TERM = 200;
const CODE_SPAN = /`([^`\n]{2,200})`/g;
const SHELL_BLOCK = /^\s*```(?:bash|sh|shell|console|zsh)\n([^`]*)```/gm;
/** `src/cart/`, `src/cart` or `src/cart/*.ts`, of which the folder is taken. */
const FOLDER = /^(?:\.\/)?((?:[\w.@-]+\/)+(?:[\w@-]+$)?)(?:$|[^/]*[*{<])/;
const PLAIN_NAME = /^[A-Za-z]\w{2,}$/;
/** `.test`, `_spec` or `Tests` at the end of a name, or `test_` at its start. */
const TEST_MARK = /[._-](?:test|spec)s?$|(?<=[a-z])Tests?$|^test_/;
const ABOUT_TESTS = /(?<![\w./-])(?:tests?|testing|specs?|coverage)(?![\w./-])/i;
const EXTENSION = /(?<=.)\.\w+$/;

/** What a file shares with its test, its header and its style sheet: `cart` for `src/cart.test.ts`. */
export function bareNameOf(path: string): string {
  return fileNameOf(path).replace(EXTENSION, '').replace(TEST_MARK, '');
}

export const subjectOf = (path: string): string => nameTerm(bareNameOf(path));

export function isTestFile(path: string): boolean {
  return TEST_MARK.test(fileNameOf(path).replace(EXTENSION, ''));
}

function addTo(index: Map<string, Scores>, key: string, step: string, weight = 1): void {
  const steps = index.get(key) ?? new Map();
  index.set(key, steps.set(step, Math.max(weight, steps.get(step) ?? 0)));
}

/** A command's first two words, by which it is looked up. */
const openingOf = (words: readonly string[]): string => words.slice(0, 2).join(' ');
/** Grows from 0 towards 1, and is a half at `half`. */
const levelled = (sum: number, half: number): number => sum / (sum + half);

export class StepIndex {
  /** The steps that can be worked on: no group, and none that was dropped or replaced. */
  readonly steps = new Set<string>();
  /** By the subject of a planned file. */
  readonly subjects = new Map<string, Scores>();
  /** By a folder that a step names, and by one that holds a planned file. */
  readonly namedFolders = new Map<string, Scores>();
  readonly usedFolders = new Map<string, Scores>();
  readonly symbols = new Map<string, Scores>();
  readonly testSteps: Scores = new Map();
  private readonly titles = new Map<string, Scores>();
  private readonly words = new Map<string, Scores>();
  private readonly titleWeights: Scores = new Map();
  private readonly files = new Map<string, Naming[]>();
  private readonly commands = new Map<string, { step: string; words: string[] }[]>();

  constructor(graph: PlanGraph) {
    for (const step of graph.steps) {
      if (isGroup(graph, step.uid) || step.dropped || graph.replacedBy.has(step.uid)) continue;
      this.steps.add(step.uid);
      const groups = ancestorsOf(graph, step.uid).map((uid) => contentOf(graph, uid));
      this.addStep(step, groups);
    }
    for (const [term, steps] of this.titles) {
      const rarity = this.rarity(this.words.get(term));
      for (const step of steps.keys()) this.titleWeights.set(step, (this.titleWeights.get(step) ?? 0) + rarity);
    }
  }

  private addStep({ uid, title, description, files, tool }: StepContent, groups: StepContent[]): void {
    const text = `${title}\n${description}`.slice(0, LONGEST_READ);
    const around = groups.map((group) => group.title).join('\n');
    const body = termsIn(`${text}\n${around}\n${tool ?? ''}\n${files.map(fileNameOf).join(' ')}`);
    // A long description shares words with anything, so each of them counts for less.
    for (const term of body) addTo(this.words, term, uid, Math.min(0.6, 3 / Math.sqrt(body.size)));
    for (const term of termsIn(title.replace(CODE_SPAN, (span) => ` ${fileNameOf(span)}`))) {
      addTo(this.words, term, uid);
      addTo(this.titles, term, uid);
    }
    if (ABOUT_TESTS.test(`${title}\n${around}`)) this.testSteps.set(uid, 1);
    for (const path of files) {
      appendTo(this.files, fileNameOf(path), { step: uid, path, isPlanned: true });
      addTo(this.subjects, subjectOf(path), uid);
      addTo(this.usedFolders, folderOf(path), uid);
    }
    for (const path of [...pathsIn(text).map((found) => found.path), ...groups.flatMap((group) => group.files)])
      appendTo(this.files, fileNameOf(path), { step: uid, path, isPlanned: false });
    const spans = [...`${text}\n${around}`.matchAll(CODE_SPAN)].map(([, span = '']) => span);
    for (const name of [...symbolsIn(text), ...spans.filter((span) => PLAIN_NAME.test(span))])
      addTo(this.symbols, nameTerm(name), uid, title.includes(name) ? 1.5 : 1);
    for (const folder of spans.flatMap((span) => FOLDER.exec(span)?.[1] ?? []))
      addTo(this.namedFolders, folder.replace(/\/?$/, '/'), uid);
    for (const line of [...spans, ...[...text.matchAll(SHELL_BLOCK)].flatMap(([, block = '']) => block.split('\n'))]) {
      const words = line.trim().split(/\s+/);
      if (words.length > 1) appendTo(this.commands, openingOf(words), { step: uid, words });
    }
  }

  /** 1 for what one step has, and near 0 for what all have. */
  private rarity(steps: Scores | undefined): number {
    if (!steps || steps.size > MOST_STEPS_A_TERM) return 0;
    return Math.log((this.steps.size + 1) / steps.size) / Math.log(this.steps.size + 1);
  }

  private sums(index: Map<string, Scores>, terms: Iterable<string>, rarities = index): Scores {
    const sums: Scores = new Map();
    for (const term of terms) {
      const rarity = this.rarity(rarities.get(term));
      if (rarity === 0) continue;
      for (const [step, weight] of index.get(term) ?? []) sums.set(step, (sums.get(step) ?? 0) + rarity * weight);
    }
    return sums;
  }

  /** From 0 to 1: how much a text shares with each step, and how much of the step's title it has. */
  likeness(text: string): Scores {
    const terms = termsIn(text);
    const inTitle = this.sums(this.titles, terms, this.words);
    const share = (step: string): number => (inTitle.get(step) ?? 0) / (this.titleWeights.get(step) || 1);
    return new Map(
      [...this.sums(this.words, terms)].map(([step, sum]) => [step, 0.65 * levelled(sum, 1.5) + 0.35 * share(step)]),
    );
  }

  /** From 0 to 1, for the steps that have some of these names. */
  sharing(symbols: readonly string[]): Scores {
    const sums = this.sums(this.symbols, new Set(symbols.map(nameTerm)));
    // Many shared names would otherwise bring several steps close to 1.
    const half = Math.max(1.5, ...[...sums.values()].map((sum) => sum / 2));
    return new Map([...sums].map(([step, sum]) => [step, levelled(sum, half)]));
  }

  /** A plan may give only the end of a path, or a path from a folder above the project's. */
  naming(path: string): Naming[] {
    const all = this.files.get(fileNameOf(path)) ?? [];
    const exact = all.filter((named) => named.path === path);
    if (exact.some(({ isPlanned }) => isPlanned)) return exact;
    return all.filter((named) => `/${path}`.endsWith(`/${named.path}`) || named.path.endsWith(`/${path}`));
  }

  /** The steps that quote a command of this line. */
  quoting(line: string): string[] {
    const words = line.split(/[\s;&|()]+/);
    return words.flatMap((_, at) =>
      (this.commands.get(openingOf(words.slice(at, at + 2))) ?? [])
        .filter((quoted) => quoted.words.every((word) => words.includes(word)))
        .map(({ step }) => step),
    );
  }
}

const indexes = new WeakMap<PlanGraph, StepIndex>();

/** A graph keeps its identity until the next revision. */
export function indexOf(graph: PlanGraph): StepIndex {
  const index = indexes.get(graph) ?? new StepIndex(graph);
  indexes.set(graph, index);
  return index;
}
