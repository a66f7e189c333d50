// Chooses the series that is the plan, and says when that choice may be wrong.
import { warning } from '../../plan/checks/step-findings.ts';
import { isVerificationHeading } from '../../plan/checks/verification.ts';
import type { Finding } from '../../plan/model/schema.ts';
import { mentionsIn } from '../../plan/text/file-mentions.ts';
import { clipped, counted } from '../../plan/text/wording.ts';
import { lineNumbers, type MarkdownDocument, proseOf } from '../shared/outline/document.ts';
import { withoutEmphasis } from '../shared/outline/step-line.ts';
import { type Evidence, Scales } from './evidence.ts';
import { markedSteps, outermost } from './marked-steps.ts';
import { allSeries, type Series, seriesId } from './series.ts';
import { type MarkdownTable, taskTables } from './tables.ts';

export type WeighedSeries = Series & Evidence;

export interface Choice extends Series {
  doubt?: Finding;
}

/** The conventions of task files settle how fine the steps are, which the evidence alone does not. */
const FOR_CONVENTION = 1.5;
/** A marked series that holds far less work than another only lists or orders that work. */
const AS_INDEX = -1;
const CLOSE = 1;
const WEAK = 4.5;
const LITTLE_COVERAGE = 0.3;
/** A marked series that is this long and holds this share of the lines has no rival worth weighing. */
const UNRIVALLED = { steps: 100, share: 0.8 };

const partsOf = ({ blocks, tables }: Series): { at: number; end: number }[] => (blocks.length > 0 ? blocks : tables);
export const lengthOf = ({ blocks, tables }: Series): number =>
  tables.reduce((count, { rows }) => count + rows.length, blocks.length);

/** The series that ids, boxes, phases, numbers or a column of dependencies mark out. */
export function markedSeries(document: MarkdownDocument, all: readonly MarkdownTable[]): Series | undefined {
  const blocks = markedSteps(document, document.lines);
  const ordered = taskTables(all, true);
  const hasOrder = ordered.length > 0;
  const tabled = { blocks: [], tables: hasOrder ? ordered : taskTables(all, false) };
  if (!blocks) return hasOrder ? tabled : undefined;
  // Tables of tasks under phase headings are the steps; one table that sums up the headings is not.
  const arePhases = blocks.every(
    ({ head, kind }) => head.style === 'phase' || (kind === 'heading' && head.style === 'number'),
  );
  const outranks = arePhases ? tabled.tables.length > 1 || hasOrder : hasOrder && !blocks[0]?.head.id;
  return outranks && lengthOf(tabled) > blocks.length ? tabled : { blocks, tables: [] };
}

/** Whether most of `inner` lies within `outer`: the same work, in finer steps. */
function liesWithin(inner: Series, outer: Series): boolean {
  const holders = partsOf(outer);
  let next = 0;
  const inside = partsOf(inner).filter(({ at }) => {
    while ((holders[next]?.end ?? Infinity) <= at) next++;
    return (holders[next]?.at ?? Infinity) <= at;
  });
  return inside.length * 2 > partsOf(inner).length;
}

/** Whether `other` is a numbered series of real work in another part of the file. */
function standsApart(other: WeighedSeries, series: Series): boolean {
  if (other.score < WEAK || other.coverage < LITTLE_COVERAGE || other.mayBeChapters || lengthOf(other) < 2)
    return false;
  return (
    other.blocks.every(({ head }) => head.id !== undefined) && !liesWithin(other, series) && !liesWithin(series, other)
  );
}

/** The best first. */
export function weighedSeries(
  document: MarkdownDocument,
  tables: readonly MarkdownTable[],
  marked: Series | undefined,
): WeighedSeries[] {
  const scales = new Scales(document);
  const weighed = allSeries(document, tables, marked).map((series) => ({ ...series, ...scales.weigh(series) }));
  const [first] = weighed;
  if (marked && first && !first.areChapters) {
    // Phases and sections become the groups of the marked steps, so what speaks for them speaks for those.
    const around = weighed.slice(0, 50).filter((other) => {
      const isNumbered = other.blocks.every(({ head }) => head.id !== undefined);
      return isNumbered && lengthOf(other) > 1 && liesWithin(marked, other) && holdsMost(other, marked);
    });
    first.coverage = Math.max(first.coverage, ...around.map(({ coverage }) => coverage));
    const isIndex = weighed.some((other) => standsApart(other, first) && other.coverage > first.coverage * 2);
    first.score = Math.max(first.score, ...around.map(({ score }) => score)) + (isIndex ? AS_INDEX : FOR_CONVENTION);
  }
  return weighed.sort((a, b) => b.score - a.score);
}

function holdsMost(outer: Series, inner: Series): boolean {
  const members = partsOf(inner);
  const holders = partsOf(outer).slice(0, 200);
  return (
    holders.filter(({ at, end }) => members.some((part) => part.at >= at && part.at < end)).length * 2 >= holders.length
  );
}

/** Such as: 4 numbered items under "Approach". */
export function describeSeries(series: Series): string {
  const [first] = series.blocks;
  if (!first) return counted(lengthOf(series), 'table row');
  const { kind, head, parent } = first;
  const noun = head.checkbox
    ? 'checklist item'
    : head.style === 'phase'
      ? 'phase'
      : kind === 'item'
        ? 'item'
        : 'section';
  const name = head.style === 'number' && !head.checkbox ? `numbered ${noun}` : noun;
  const isShared = parent?.parent && series.blocks.every((block) => block.parent === parent);
  const place = isShared ? ` under "${clipped(withoutEmphasis(parent.head.text).replace(/[:：]$/, ''), 50)}"` : '';
  return counted(lengthOf(series), name) + place;
}

function doubtAbout(best: WeighedSeries, others: readonly WeighedSeries[]): Finding | undefined {
  const keywordOf = ({ blocks }: Series): string => blocks[0]?.head.keyword ?? '';
  const isNamedAlike = (other: Series): boolean => keywordOf(best) !== '' && keywordOf(other) === keywordOf(best);
  // A series of the same length is nearly always an index of the same steps.
  const isOther = (other: Series): boolean =>
    lengthOf(other) > 1 && (lengthOf(other) !== lengthOf(best) || (lengthOf(best) < 4 && !isNamedAlike(other)));
  const rival = others.find(
    (other) => isOther(other) && (best.score - other.score < CLOSE || standsApart(other, best)),
  );
  const isWeak = best.mayBeChapters || (best.score < WEAK && (others.length > 0 || best.coverage < 0.8));
  const why = rival
    ? `but the ${describeSeries(rival)} could be the steps too`
    : best.coverage < LITTLE_COVERAGE
      ? 'which cover little of the plan'
      : isWeak && 'though little marks them as work to do';
  if (!why) return undefined;
  const message = `The steps were read from the ${describeSeries(best)}, ${why}.`;
  return warning(
    'uncertain_steps',
    message,
    'Read the whole text, and pick another reading if these are not its steps.',
  );
}

/** A testing section that creates files is work like any other step. */
function withTestSections(document: MarkdownDocument, series: Series): Series {
  const last = series.blocks.at(-1);
  if (!last) return series;
  const sections = outermost(document.blocks, ({ kind, at, end, head }) => {
    if (kind !== 'heading' || at < last.end || !isVerificationHeading(head.text)) return false;
    const mentions = mentionsIn(proseOf(document, lineNumbers(at + 1, end)));
    return mentions.some(({ role, changeType }) => changeType === 'create' && role !== 'reference');
  });
  return { ...series, blocks: [...series.blocks, ...sections] };
}

function isUnrivalled(marked: Series, { lines }: MarkdownDocument): boolean {
  const parts = partsOf(marked);
  const span = (parts.at(-1)?.end ?? 0) - (parts[0]?.at ?? 0);
  return lengthOf(marked) >= UNRIVALLED.steps && span >= lines.length * UNRIVALLED.share;
}

/** `picked` is the id of the series that a reviewer chose. */
export function chooseSteps(
  document: MarkdownDocument,
  tables: readonly MarkdownTable[],
  marked: Series | undefined,
  picked?: string,
): Choice | undefined {
  if (marked && picked === undefined && isUnrivalled(marked, document)) return marked;
  const [best, ...others] = weighedSeries(document, tables, marked);
  if (!best) return undefined;
  if (picked === undefined) return { ...withTestSections(document, best), doubt: doubtAbout(best, others) };
  const series = [best, ...others].find((each) => seriesId(each) === picked);
  return series && withTestSections(document, series);
}
