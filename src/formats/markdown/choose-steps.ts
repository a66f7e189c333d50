// Most files hold several lists. These rules choose the one that is the plan, the surest sign first.
import { appendTo } from '../../plan/model/graph.ts';
import type { Line } from '../shared/outline/lines.ts';
import type { Outline, TextBlock } from '../shared/outline/outline.ts';
import { headingKey, roleOfHeading } from '../shared/outline/section-roles.ts';

type Test = (block: TextBlock) => boolean;

const isItem: Test = (block) => block.kind === 'item';
const isPhase: Test = (block) => block.head.style === 'phase';
const inPlan: Test = (block) => block.role !== 'aside';
/** "Step 3: Verification" is a step whatever its title, unless it lies in an aside. */
const placedInPlan: Test = (block) => block.parent?.role !== 'aside' || block.statesOrder;

/** For each block, the nearest block around it that passes the test. */
export function nearestAncestors(blocks: readonly TextBlock[], test: Test): Map<TextBlock, TextBlock> {
  const around = new Map<TextBlock, TextBlock>();
  for (const block of blocks) {
    const found = block.parent && (test(block.parent) ? block.parent : around.get(block.parent));
    if (found) around.set(block, found);
  }
  return around;
}

export function outermost(blocks: readonly TextBlock[], test: Test): TextBlock[] {
  let end = 0;
  return blocks.filter((block) => {
    if (block.at < end || !test(block)) return false;
    end = block.end;
    return true;
  });
}

/** Whether at least half of the holders have one of the members inside them. */
function mostlyHold(holders: readonly TextBlock[], members: readonly TextBlock[]): boolean {
  let next = 0;
  const holding = holders.filter((holder) => {
    while ((members[next]?.at ?? Infinity) <= holder.at) next++;
    return (members[next]?.at ?? Infinity) < holder.end;
  });
  return holding.length > 0 && holding.length * 2 >= holders.length;
}

function several(found: TextBlock[]): TextBlock[] | undefined {
  return found.length > 1 ? found : undefined;
}

/** Steps that the file names as such: T001, "Task 3", "Step 2". */
function namedSteps(blocks: readonly TextBlock[]): TextBlock[] | undefined {
  const named: Test = ({ head }) => head.style === 'keyword' || head.style === 'coded';
  const boxes = outermost(blocks, (block) => named(block) && block.head.checkbox && inPlan(block));
  const headings = outermost(blocks, (block) => block.kind === 'heading' && named(block) && placedInPlan(block));
  const withIds = outermost(blocks, (block) => block.head.checkbox && !!block.head.id && block.head.style !== 'phase');
  // Numbered tasks may close with a few coded ones, such as "F1. Final review".
  const numbered = withIds.filter((block) => block.head.style === 'number' && inPlan(block));
  if (headings.length < 2 && boxes.length > 0 && numbered.length > boxes.length) return withIds.filter(inPlan);
  const codedBoxes = boxes.filter((block) => block.head.style === 'coded');
  if (codedBoxes.length > 1 && (headings.length < 2 || mostlyHold(headings, codedBoxes))) return codedBoxes;
  if (headings.length > 1 || (headings.length === 1 && headings[0]?.head.keyword === 'task')) return headings;
  if (boxes.length > 1) {
    const around = nearestAncestors(blocks, (block) => block.kind === 'heading');
    const allNamed = new Set(boxes.map((box) => around.get(box)));
    const beside: Test = (block) =>
      allNamed.has(around.get(block)) || /^checkpoint/i.test(block.parent?.head.text ?? '');
    return outermost(blocks, (block) => block.head.checkbox && inPlan(block) && beside(block));
  }
  const loose = outermost(blocks, (block) => block.kind !== 'heading' && named(block) && inPlan(block));
  const rivals = blocks.filter((block) => block.head.checkbox && inPlan(block) && block.head.id).length;
  const numberedHeadings = blocks.filter((block) => block.kind === 'heading' && block.head.id && inPlan(block));
  const isDetail = numberedHeadings.length > 1 && !mostlyHold(numberedHeadings, loose);
  return rivals > loose.length || isDetail ? undefined : several(loose);
}

/** Numbered headings, unless they number the chapters of a document: "1. Overview", "2. Goals". */
function numberedHeadings(blocks: readonly TextBlock[]): TextBlock[] {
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

/** The numbered items that are the substance of a phase, rather than a list in passing. */
function phaseItems(blocks: readonly TextBlock[], lines: readonly Line[]): TextBlock[] {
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

function listsBySection(blocks: readonly TextBlock[], test: Test): TextBlock[] {
  const items = outermost(blocks, (block) => isItem(block) && test(block) && inPlan(block));
  const sectionOf = nearestAncestors(
    blocks,
    (block) => block.kind !== 'item' && block.role === 'work' && roleOfHeading(block.head.text) === 'work',
  );
  const sections = new Map<TextBlock | undefined, TextBlock[]>();
  for (const item of items) appendTo(sections, sectionOf.get(item) ?? item.parent, item);
  const weight = ([section, list]: [TextBlock | undefined, TextBlock[]]): number => {
    const key = headingKey(section?.head.text ?? '');
    const rank = list[0]?.role === 'work' ? (/steps|tasks|to-?do/.test(key) ? 2 : 1) : 0;
    return (list.length > 1 ? rank * 1e6 : 0) + list.length;
  };
  const best = [...sections].sort((a, b) => weight(b) - weight(a))[0]?.[1] ?? [];
  const countsOn = items.every((item, at) => Number(item.head.id) === at + 1);
  return countsOn ||
    (best[0]?.role !== 'work' &&
      sections.size > 1 &&
      items[0]?.numbered &&
      test(items[0]) &&
      [...sections.keys()].every((section) => section?.kind === 'heading'))
    ? items
    : best;
}

/** In a file that is little but checkboxes, those under "Tests" or "Known issues" are work too. */
function taskBoxes(blocks: readonly TextBlock[], lines: readonly Line[]): TextBlock[] {
  const body = lines.filter((line) => line.text && line.kind !== 'heading');
  const isChecklist = blocks.filter(({ head }) => head.checkbox).length > body.length * 0.8;
  const isCriterion: Test = ({ parent }) =>
    /criteria|accept|success|done|verif|validat|checklist|scope/i.test(parent?.head.text ?? '');
  return outermost(blocks, (block) => block.head.checkbox && (inPlan(block) || (isChecklist && !isCriterion(block))));
}

/** The steps where the file gives them a clear shape: ids, checkboxes, phases, numbered headings. */
export function structuredSteps({ blocks: all, title }: Outline, lines: readonly Line[]): TextBlock[] | undefined {
  const blocks = all.filter((block) => block !== title);
  const named = namedSteps(blocks);
  if (named) return named;
  const ordering = outermost(blocks, (block) => block.statesOrder && block.head.style === 'number' && inPlan(block));
  const headings = numberedHeadings(blocks);
  const boxes = taskBoxes(blocks, lines);
  const numberedBoxes = boxes.filter((block) => block.head.id);
  if (ordering.length > 1 && !mostlyHold(ordering, numberedBoxes)) {
    if (ordering[0]?.kind === 'heading') return headings.length >= ordering.length ? headings : ordering;
    const lists = new Set(ordering.map((block) => block.parent));
    if (!ordering[0]?.head.checkbox)
      return outermost(blocks, (block) => isItem(block) && !!block.head.id && lists.has(block.parent));
  }
  const phases = outermost(blocks, (block) => isPhase(block) && !isItem(block) && placedInPlan(block));
  const sections = phases.length > 1 ? phases : headings;
  if (phases.length > 1 && mostlyHold(phases, headings) && !mostlyHold(headings, numberedBoxes)) return headings;
  if (sections.length > 1 && mostlyHold(sections, boxes)) return boxes;
  const listed = boxes.filter((box) => box.role === 'work');
  if (listed.length > 1 && (sections.length < 2 || /to-?do|task/i.test(listed[0]?.parent?.head.text ?? ''))) {
    return sections.length > 1 ? listed : boxes;
  }
  if (phases.length > 1) {
    const items = phaseItems(blocks, lines);
    return mostlyHold(phases, items) ? items : phases;
  }
  const list = listsBySection(blocks, (block) => block.numbered);
  const isStepList = list.length > 1 && list[0]?.role === 'work';
  if (headings.length > 1)
    return isStepList && headings[0]?.parent?.role !== 'work' && !mostlyHold(headings, list) ? list : headings;
  if (isStepList && !mostlyHold(list, boxes)) return list;
  return boxes.length > 0 ? boxes : undefined;
}

/** The steps of a file with no such shape: a plain list, or its sections. */
export function plainSteps({ blocks: all, title }: Outline): TextBlock[] | undefined {
  const blocks = all.filter((block) => block !== title);
  const isSection: Test = (block) =>
    block.kind === 'heading' && inPlan(block) && roleOfHeading(block.head.text) === 'plain';
  const workSections = outermost(blocks, (block) => isSection(block) && block.role === 'work');
  const sections = outermost(blocks, isSection);
  const list = listsBySection(blocks, (block) => block.numbered);
  const bullets = listsBySection(blocks, () => true);
  const isInPassing = sections.length > 2 && list[0]?.role !== 'work' && !mostlyHold(sections, list);
  return (
    several(workSections) ??
    (isInPassing ? undefined : several(list)) ??
    several(outermost(blocks, (block) => isPhase(block) && inPlan(block))) ??
    (bullets[0]?.role === 'work' ? several(bullets) : undefined) ??
    several(sections) ??
    several(bullets) ??
    (list.length > 0 ? list : several(outermost(blocks, (block) => block.head.checkbox)))
  );
}
