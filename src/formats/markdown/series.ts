// Every series in a file that could be its steps: headings, lists, boxes and tables.
import { appendTo } from '../../plan/model/graph.ts';
import { pathsIn } from '../../plan/text/paths.ts';
import type { MarkdownDocument } from '../shared/outline/document.ts';
import type { TextBlock } from '../shared/outline/outline.ts';
import { listsFiles, roleOfHeading } from '../shared/outline/section-roles.ts';
import { bestList, nearestAncestors, outermost, taskBoxes } from './marked-steps.ts';
import { type MarkdownTable, taskTables } from './tables.ts';

/** One of `blocks` and `tables` is empty. */
export interface Series {
  blocks: TextBlock[];
  tables: MarkdownTable[];
}

type Test = (block: TextBlock) => boolean;

/** Such headings only sort a list of files. */
const KIND_OF_CHANGE =
  /^\W*(?:(?:files )?to )?(?:new|create|modif|delete|remove|update|change|add|unchanged)\w*(?: files?)?\W*(?:\(.*)?$/i;
const LEADS_WITH_FILE = /^\W*(?:(?:new|create|modify|update|edit|delete)(?: file)?\W+)?$/i;

/** In "config.ts patch strategy" the file is no more than a topic. */
const GOES_ON_IN_WORDS = /^ [a-z]/;

export function isTitledByFile({ head }: TextBlock): boolean {
  const [first] = pathsIn(head.text.slice(0, 200));
  if (!first || !LEADS_WITH_FILE.test(head.text.slice(0, first.start))) return false;
  return first.start > 3 || !GOES_ON_IN_WORDS.test(head.text.slice(first.end));
}

function groupedBy(blocks: readonly TextBlock[], keyOf: (block: TextBlock) => unknown): TextBlock[][] {
  const groups = new Map<unknown, TextBlock[]>();
  for (const block of blocks) appendTo(groups, keyOf(block), block);
  return [...groups.values()];
}

/** Splits where the numbering starts again. */
function countedRuns(blocks: readonly TextBlock[]): TextBlock[][] {
  let run = 0;
  return groupedBy(blocks, ({ head }) => (head.id === '1' ? ++run : run));
}

function seriesOfBlocks({ blocks: all, title, lines }: MarkdownDocument): TextBlock[][] {
  const blocks = all.filter((block) => block !== title && !block.repeats);
  const those = (test: Test): TextBlock[] => outermost(blocks, test);
  const siblings = (test: Test): TextBlock[][] => groupedBy(blocks.filter(test), ({ parent }) => parent);
  const isCaption: Test = ({ kind }) => kind !== 'item';
  const isSection: Test = ({ kind, head, role }) =>
    kind === 'heading' && role !== 'aside' && roleOfHeading(head.text) === 'plain';
  const isCounted: Test = (block) => isCaption(block) && block.head.id !== undefined;
  const isTopItem: Test = ({ kind, parent }) => kind === 'item' && parent?.kind !== 'item';
  const fileSections = nearestAncestors(blocks, (block) => isCaption(block) && listsFiles(block.head.text));
  const counted = groupedBy(blocks.filter(isCounted), ({ level, head }) => `${level} ${head.keyword}`);
  return [
    those(({ statesOrder, head }) => statesOrder && head.style !== 'phase'),
    ...counted,
    ...counted.flatMap(countedRuns),
    ...siblings(isCounted),
    ...(['keyword', 'coded', 'phase'] as const).map((style) => those(({ head }) => head.style === style)),
    taskBoxes(blocks, lines),
    those(({ head }) => head.checkbox),
    bestList(blocks, ({ numbered }) => numbered),
    ...siblings((block) => isTopItem(block) && block.numbered),
    those((block) => isSection(block) && block.role === 'work'),
    those(isSection),
    ...siblings(isSection),
    ...siblings(({ kind, role, head }) => kind === 'label' && role === 'work' && head.text.startsWith('**')),
    those((block) => isTitledByFile(block) && (isCaption(block) || fileSections.has(block))),
    those(
      (block) =>
        block.kind === 'heading' &&
        fileSections.has(block) &&
        !isTitledByFile(block) &&
        !KIND_OF_CHANGE.test(block.head.text),
    ),
    bestList(blocks, () => true),
    ...siblings((block) => isTopItem(block) && !block.numbered && block.role !== 'aside'),
  ];
}

/** Names a series for as long as the text stays the same: its first and last line, and its length. */
export function seriesId({ blocks, tables }: Series): string {
  const parts = blocks.length > 0 ? blocks : tables;
  return `${(parts[0]?.at ?? 0) + 1}-${(parts.at(-1)?.at ?? 0) + 1}-${parts.length}`;
}

export function allSeries(document: MarkdownDocument, tables: readonly MarkdownTable[], marked?: Series): Series[] {
  const found: Series[] = [
    ...(marked ? [marked] : []),
    ...[true, false].map((ordered) => ({ blocks: [], tables: taskTables(tables, ordered) })),
    ...seriesOfBlocks(document).map((blocks) => ({ blocks, tables: [] })),
  ];
  const distinct = new Map<string, Series>();
  for (const series of found) {
    const { blocks, tables } = series;
    const isSeries = series === marked || tables.length > 0 || blocks.length > 1 || blocks[0]?.numbered;
    if (isSeries && !distinct.has(seriesId(series))) distinct.set(seriesId(series), series);
  }
  return [...distinct.values()];
}
