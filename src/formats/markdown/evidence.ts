// How much speaks for a series being the plan's work.
import { startsWithVerb } from '../../plan/checks/verbs.ts';
import { pathsIn } from '../../plan/text/paths.ts';
import type { MarkdownDocument } from '../shared/outline/document.ts';
import type { TextBlock } from '../shared/outline/outline.ts';
import { describesRatherThanActs, listsFiles, roleOfHeading } from '../shared/outline/section-roles.ts';
import { cellUnder, statesDependencies } from '../shared/outline/task-table.ts';
import { isTitledByFile, type Series } from './series.ts';

export interface Evidence {
  score: number;
  /** The share of the file's work that lies in the series, from 0 to 1. */
  coverage: number;
  /** They are headings that are no numbered actions, name no files, and do not stand in a section of work. */
  mayBeChapters: boolean;
  areChapters: boolean;
}

/** What each sign adds to a score when every member of the series shows it. */
const WEIGHTS = { coverage: 3, action: 2, files: 1, order: 2.5, work: 1.5, aside: -3, chapter: -3, alone: -2.5 };
const NUMBERING = { keyword: 3, phase: 2.5, coded: 2, number: 1.5, box: 1.5, heading: 0.7, row: 1 };
/** Numbers that start again, outside phases, count several things and not one plan. */
const RESTARTS = -1;
/** How much work a line stands for. */
const LINE = { any: 0.15, action: 1, file: 1, fence: 1.5, inAside: 0.25 };
/** Verbs are known in few languages, so a title in another script is neither for nor against. */
const UNKNOWN_ACTION = 0.4;
const OTHER_SCRIPT = /[^\p{sc=Latin}\P{L}]/u;
/** A long series is judged by this many of its members. */
const SAMPLE = 200;

function actionIn(title: string): number {
  if (startsWithVerb(title)) return 1;
  return OTHER_SCRIPT.test(title.slice(0, 60)) ? UNKNOWN_ACTION : 0;
}

function mean<Item>(items: readonly Item[], valueFor: (item: Item) => number | boolean): number {
  const sample = items.slice(0, SAMPLE);
  return sample.reduce((sum, item) => sum + Number(valueFor(item)), 0) / (sample.length || 1);
}

function numberingOf({ head, kind }: TextBlock): number {
  const caption = kind === 'heading' ? NUMBERING.heading : 0;
  const counted = head.style === 'number' && head.keyword ? NUMBERING.coded : head.style ? NUMBERING[head.style] : 0;
  return caption + Math.max(counted, head.checkbox ? NUMBERING.box : 0);
}

function sectionOf(block: TextBlock): number {
  const { parent, role, statesOrder, kind, head } = block;
  if (statesOrder) return WEIGHTS.work;
  // Headings under "Files to modify" hold the work. A list there usually sums up work that stands elsewhere.
  if (parent && role === 'aside' && listsFiles(parent.head.text)) return kind === 'heading' ? WEIGHTS.work : -0.5;
  const placed = head.id === undefined ? role : (parent?.role ?? 'plain');
  return placed === 'plain' ? 0 : WEIGHTS[placed];
}

function liesAside(block: TextBlock): boolean {
  const placed = sectionOf(block);
  return placed < 0 || (placed === 0 && block.role === 'aside' && block.head.id === undefined);
}

function restarts(blocks: readonly TextBlock[]): boolean {
  const outsidePhases = blocks.filter(({ head, parent }) => head.id === '1' && parent?.head.id === undefined);
  return new Set(outsidePhases.map(({ parent }) => parent)).size > 1;
}

export class Scales {
  /** Running totals by line: of work, and of lines that name a file. */
  private readonly work: Float64Array;
  private readonly files: Uint32Array;

  constructor({ lines, blocks, fences }: MarkdownDocument) {
    this.work = new Float64Array(lines.length + 1);
    this.files = new Uint32Array(lines.length + 1);
    const opens = new Set(fences.map(({ open }) => open));
    const isAside = new Uint8Array(lines.length);
    const titles = new Map<number, string>();
    for (const block of blocks) {
      titles.set(block.at, block.head.text);
      if (block.kind === 'heading') isAside.fill(Number(liesAside(block)), block.at, block.end);
    }
    lines.forEach(({ kind, text }, at) => {
      const isProse = kind !== 'blank' && kind !== 'code' && kind !== 'rule';
      const hasFile = isProse && pathsIn(text.slice(0, 300)).length > 0;
      const said = isProse
        ? LINE.any + LINE.action * actionIn(titles.get(at) ?? text) + LINE.file * Number(hasFile)
        : 0;
      const work = (opens.has(at) ? LINE.fence : said) * (isAside[at] ? LINE.inAside : 1);
      this.work[at + 1] = (this.work[at] ?? 0) + work;
      this.files[at + 1] = (this.files[at] ?? 0) + Number(hasFile);
    });
  }

  private within(totals: ArrayLike<number>, { at, end }: { at: number; end: number }): number {
    return (totals[end] ?? 0) - (totals[at] ?? 0);
  }

  weigh({ blocks, tables }: Series): Evidence {
    const covered = [...blocks, ...tables].reduce((sum, part) => sum + this.within(this.work, part), 0);
    const coverage = covered / (this.work.at(-1) || 1);
    const marks = blocks.length > 0 ? this.marksOfBlocks(blocks) : this.marksOfTables(tables);
    const isTopic = (block: TextBlock): boolean =>
      block.kind === 'heading' &&
      (block.head.style ?? 'number') === 'number' &&
      !block.head.keyword &&
      sectionOf(block) <= 0 &&
      (block.head.id === undefined || !startsWithVerb(block.head.text)) &&
      pathsIn(block.head.text.slice(0, 200)).length === 0;
    const mayBeChapters = mean(blocks, isTopic) > 0.6;
    // Topics among which one is "Implementation plan" are a document's chapters, and that one holds the steps.
    const areChapters = mayBeChapters && blocks.some(({ head }) => roleOfHeading(head.text) === 'work');
    return {
      coverage,
      mayBeChapters,
      areChapters,
      score: WEIGHTS.coverage * coverage + marks + (areChapters ? WEIGHTS.chapter : 0),
    };
  }

  private marksOfBlocks(blocks: readonly TextBlock[]): number {
    const isChapter = ({ kind, head, statesOrder }: TextBlock): boolean =>
      kind === 'heading' &&
      !statesOrder &&
      (head.style ?? 'number') === 'number' &&
      !head.keyword &&
      (roleOfHeading(head.text) !== 'plain' || describesRatherThanActs(head.text));
    return (
      mean(blocks, numberingOf) +
      mean(blocks, sectionOf) +
      WEIGHTS.action * mean(blocks, (block) => isTitledByFile(block) || actionIn(block.head.text)) +
      WEIGHTS.files * mean(blocks, (block) => this.within(this.files, block) > 0) +
      WEIGHTS.order * mean(blocks, ({ statesOrder }) => statesOrder) +
      WEIGHTS.chapter * mean(blocks, isChapter) +
      (blocks.length === 1 ? WEIGHTS.alone : 0) +
      (restarts(blocks) ? RESTARTS : 0)
    );
  }

  private marksOfTables(tables: Series['tables']): number {
    const titles = tables.flatMap((table) => table.rows.slice(0, SAMPLE).map((row) => cellUnder(table, row, 'title')));
    return (
      NUMBERING.row +
      NUMBERING.number * mean(tables, ({ labels }) => labels.includes('id')) +
      WEIGHTS.action * mean(titles, actionIn) +
      WEIGHTS.order * mean(tables, statesDependencies)
    );
  }
}
