// The series that a file's ids, boxes, phases and numbers mark out, by the conventions of task files.
import { startsWithVerb } from '../../plan/checks/verbs.ts';
import { appendTo } from '../../plan/model/graph.ts';
import type { Line } from '../shared/outline/lines.ts';
import type { Outline, TextBlock } from '../shared/outline/outline.ts';
import { headingKey, roleOfHeading } from '../shared/outline/section-roles.ts';

type Blocks = readonly TextBlock[];
type Test = (block: TextBlock) => boolean;

const CHECKPOINT = /^checkpoint/i;
const CRITERIA = /criteria|accept|success|done|verif|validat|checklist|scope/i;
const STEPS_HEADING = /steps|tasks|to-?do/;
const TASK_HEADING = /to-?do|task/i;

const isUnder = (heading: RegExp, block?: TextBlock): boolean => heading.test(block?.parent?.head.text ?? '');
const isHeading: Test = (block) => block.kind === 'heading';
const isNamed: Test = ({ head }) => head.style === 'keyword' || head.style === 'coded';
const isPlanBox: Test = (block) => block.head.checkbox && inPlan(block);
const isItem: Test = (block) => block.kind === 'item';
const isPhase: Test = (block) => block.head.style === 'phase';
const inPlan: Test = (block) => block.role !== 'aside';
/** "Step 3: Verification" is a step whatever its title, unless it lies in an aside. */
const placedInPlan: Test = (block) => block.parent?.role !== 'aside' || block.statesOrder;

/** For each block, the nearest block around it that passes the test. */
export function nearestAncestors(blocks: Blocks, test: Test): Map<TextBlock, TextBlock> {
  const around = new Map<TextBlock, TextBlock>();
  for (const block of blocks) {
    const found = block.parent && (test(block.parent) ? block.parent : around.get(block.parent));
    if (found) around.set(block, found);
  }
  return around;
}

export function outermost(blocks: Blocks, test: Test): TextBlock[] {
  let end = 0;
  return blocks.filter((block) => {
    if (block.at < end || !test(block)) return false;
    end = block.end;
    return true;
  });
}

/** Whether at least this share of the holders have one of the members inside them. */
function mostlyHold(holders: Blocks, members: Blocks, share = 0.5): boolean {
  let next = 0;
  const holding = holders.filter((holder) => {
    while ((members[next]?.at ?? Infinity) <= holder.at) next++;
    return (members[next]?.at ?? Infinity) < holder.end;
  });
  return holding.length > 0 && holding.length >= holders.length * share;
}

function several(found: TextBlock[]): TextBlock[] | undefined {
  return found.length > 1 ? found : undefined;
}

/** Steps that the file names as such: T001, "Task 3", "Step 2". */
function namedSteps(blocks: Blocks): TextBlock[] | undefined {
  const boxes = outermost(blocks, (block) => isNamed(block) && isPlanBox(block));
  const headings = outermost(blocks, (block) => isHeading(block) && isNamed(block) && placedInPlan(block));
  const withIds = outermost(blocks, (block) => block.head.checkbox && !!block.head.id && !isPhase(block));
  // Numbered tasks may close with a few coded ones, such as "F1. Final review".
  const numbered = withIds.filter((block) => block.head.style === 'number' && inPlan(block));
  if (headings.length < 2 && boxes.length > 0 && numbered.length > boxes.length) return withIds.filter(inPlan);
  const codedBoxes = boxes.filter((block) => block.head.style === 'coded');
  if (codedBoxes.length > 1 && (headings.length < 2 || mostlyHold(headings, codedBoxes))) return codedBoxes;
  if (headings.length > 1 || headings[0]?.head.keyword === 'task') return headings;
  return boxes.length > 1 ? boxesBeside(blocks, boxes) : namedLines(blocks);
}

/** The checkboxes in the same sections as `named`, and those under a checkpoint. */
function boxesBeside(blocks: Blocks, named: Blocks): TextBlock[] {
  const headingOf = nearestAncestors(blocks, isHeading);
  const sections = new Set(named.map((box) => headingOf.get(box)));
  const isBeside: Test = (block) => sections.has(headingOf.get(block)) || isUnder(CHECKPOINT, block);
  return outermost(blocks, (block) => isPlanBox(block) && isBeside(block));
}

/** Items and labels such as "**Step 2:** Build", unless other steps outnumber or contain them. */
function namedLines(blocks: Blocks): TextBlock[] | undefined {
  const named = outermost(blocks, (block) => !isHeading(block) && isNamed(block) && inPlan(block));
  const boxes = blocks.filter((block) => isPlanBox(block) && block.head.id);
  const headings = blocks.filter((block) => isHeading(block) && block.head.id && inPlan(block));
  const isDetail = headings.length > 1 && !mostlyHold(headings, named);
  return boxes.length > named.length || isDetail ? undefined : several(named);
}

/** Numbered headings, unless they number the chapters of a document: "1. Overview", "2. Goals". */
function numberedHeadings(blocks: Blocks): TextBlock[] {
  const numbered: Test = (block) => block.kind === 'heading' && block.head.style === 'number' && placedInPlan(block);
  const top = outermost(blocks, numbered);
  const isChapter: Test = (block) => !block.statesOrder && roleOfHeading(block.head.text) !== 'plain';
  const opensAsDocument = top.slice(0, 2).some((block) => isChapter(block) && block.role === 'aside');
  const chapters = new Set(opensAsDocument && top.filter(isChapter).length > 1 ? top : []);
  const found = outermost(blocks, (block) => numbered(block) && !chapters.has(block));
  const atWork = found.filter((block) => block.parent?.role === 'work');
  if (chapters.size > 0) return atWork;
  return atWork.length > 1 && !found.some((block) => block.statesOrder) ? atWork : found;
}

/** The numbered items that are the steps of a phase: they open it, or have their own "Steps" section. */
function phaseItems(blocks: Blocks, lines: readonly Line[]): TextBlock[] {
  const opensWithList = new Map<TextBlock, boolean>();
  return outermost(blocks, (block) => {
    const { parent } = block;
    if (!block.numbered || !parent || !inPlan(block)) return false;
    if (!isPhase(parent))
      return roleOfHeading(parent.head.text) === 'work' && !!parent.parent && isPhase(parent.parent);
    if (!opensWithList.has(parent)) {
      opensWithList.set(parent, lines.slice(parent.at + 1, block.at).filter((line) => line.text).length <= 3);
    }
    return opensWithList.get(parent) === true;
  });
}

/** A list under "Steps" ranks above one under "Approach", and that above any other. */
function rankOf([section, list]: [TextBlock | undefined, TextBlock[]]): number {
  if (list.length < 2 || list[0]?.role !== 'work') return 0;
  return STEPS_HEADING.test(headingKey(section?.head.text ?? '')) ? 2 : 1;
}

/** Returns the list of the highest-ranked section. If the sections' lists form one series, returns them all. */
export function bestList(blocks: Blocks, test: Test): TextBlock[] {
  const items = outermost(blocks, (block) => isItem(block) && test(block) && inPlan(block));
  const isWorkSection: Test = (block) =>
    !isItem(block) && block.role === 'work' && roleOfHeading(block.head.text) === 'work';
  const sectionOf = nearestAncestors(blocks, isWorkSection);
  const lists = new Map<TextBlock | undefined, TextBlock[]>();
  for (const item of items) appendTo(lists, sectionOf.get(item) ?? item.parent, item);
  const best = [...lists].sort((a, b) => rankOf(b) - rankOf(a) || b[1].length - a[1].length)[0]?.[1] ?? [];
  const isNumberedThrough = items.every((item, at) => Number(item.head.id) === at + 1);
  const isOneListPerHeading = lists.size > 1 && [...lists.keys()].every((section) => section?.kind === 'heading');
  return isNumberedThrough || (isOneListPerHeading && items[0]?.numbered && best[0]?.role !== 'work') ? items : best;
}

/** In a file of almost only checkboxes, those under "Tests" or "Known issues" are work too. */
export function taskBoxes(blocks: Blocks, lines: readonly Line[]): TextBlock[] {
  const body = lines.filter((line) => line.text && line.kind !== 'heading');
  const isChecklist = blocks.filter(({ head }) => head.checkbox).length > body.length * 0.8;
  const isTask: Test = (block) => inPlan(block) || (isChecklist && !isUnder(CRITERIA, block));
  return outermost(blocks, (block) => block.head.checkbox && isTask(block));
}

/** The series in a file that could be its steps. */
type Candidates = Record<'blocks' | 'headings' | 'phases' | 'boxes' | 'numberedBoxes', TextBlock[]>;

/** Numbered headings or items with "Depends on" lines, and their siblings. */
function stepsWithDependencies({ blocks, headings, numberedBoxes }: Candidates): TextBlock[] | undefined {
  const stating = outermost(blocks, (block) => block.statesOrder && block.head.style === 'number' && inPlan(block));
  if (stating.length < 2 || mostlyHold(stating, numberedBoxes)) return undefined;
  if (stating[0]?.kind === 'heading') return headings.length >= stating.length ? headings : stating;
  if (stating[0]?.head.checkbox) return undefined;
  const lists = new Set(stating.map((block) => block.parent));
  return outermost(blocks, (block) => isItem(block) && !!block.head.id && lists.has(block.parent));
}

function headingsInPhases({ phases, headings, numberedBoxes }: Candidates): TextBlock[] | undefined {
  return phases.length > 1 && mostlyHold(phases, headings) && !mostlyHold(headings, numberedBoxes)
    ? headings
    : undefined;
}

/** Boxes are a section's parts if they are numbered, are most of its text, or are a phase's actions. Others check it. */
function areParts(boxes: Blocks, sections: Blocks, lines: readonly Line[]): boolean {
  const most = (test: Test): boolean => boxes.filter(test).length * 2 >= boxes.length;
  if (most(({ head }) => head.id !== undefined)) return true;
  if (!mostlyHold(sections, boxes, 0.7)) return false;
  const written = (blocks: Blocks): number =>
    blocks.reduce((sum, { at, end }) => sum + lines.slice(at, end).filter(({ text }) => text).length, 0);
  const areActions = most(({ head }) => startsWithVerb(head.text));
  const share = written(boxes) / (written(sections) - sections.length);
  return sections.every(isPhase) ? areActions || share >= 0.3 : share >= (areActions ? 0.4 : 0.6);
}

/** Checkboxes that fill the phases or numbered sections, or that have a section such as "To do". */
function checkboxSteps({ phases, headings, boxes }: Candidates, lines: readonly Line[]): TextBlock[] | undefined {
  const sections = several(phases) ?? several(headings);
  const listed = several(boxes.filter((box) => box.role === 'work'));
  if (!sections) return listed && boxes;
  if (mostlyHold(sections, boxes)) return areParts(boxes, sections, lines) ? boxes : undefined;
  return isUnder(TASK_HEADING, listed?.[0]) ? listed : undefined;
}

function phaseSteps({ blocks, phases }: Candidates, lines: readonly Line[]): TextBlock[] | undefined {
  if (phases.length < 2) return undefined;
  const items = phaseItems(blocks, lines);
  return mostlyHold(phases, items) ? items : phases;
}

/** Numbered headings, or a numbered list in a section such as "Steps". */
function numberedSteps({ blocks, headings, boxes }: Candidates): TextBlock[] | undefined {
  const list = bestList(blocks, (block) => block.numbered);
  const isStepList = list.length > 1 && list[0]?.role === 'work';
  if (headings.length < 2) return isStepList && !mostlyHold(list, boxes) ? list : undefined;
  const headingsAreSteps = headings[0]?.parent?.role === 'work' || mostlyHold(headings, list);
  return isStepList && !headingsAreSteps ? list : headings;
}

/** The steps of a file that marks them with ids, checkboxes, phases or numbers. The first rule that applies decides. */
export function markedSteps({ blocks: all, title }: Outline, lines: readonly Line[]): TextBlock[] | undefined {
  const blocks = all.filter((block) => block !== title);
  const named = namedSteps(blocks);
  if (named) return named;
  const boxes = taskBoxes(blocks, lines);
  const phases = outermost(blocks, (block) => isPhase(block) && !isItem(block) && placedInPlan(block));
  const numberedBoxes = boxes.filter((block) => block.head.id);
  const candidates = { blocks, boxes, numberedBoxes, phases, headings: numberedHeadings(blocks) };
  return (
    stepsWithDependencies(candidates) ??
    headingsInPhases(candidates) ??
    checkboxSteps(candidates, lines) ??
    phaseSteps(candidates, lines) ??
    numberedSteps(candidates) ??
    (boxes.length > 0 ? boxes : undefined)
  );
}
