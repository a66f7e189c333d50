// The headings and list items of a file as a tree, each with the kind of section that it lies in.

import { titleKey } from '../steps/references.ts';
import { type Field, fieldOf } from '../text/labels.ts';
import { captionsSafeguards, SAFEGUARD_HINT } from '../text/safeguards.ts';
import { cellsOf, type Line } from './lines.ts';
import { settleNumbering } from './numbering.ts';
import { headingKey, roleOfHeading, type SectionRole } from './section-roles.ts';
import { readStepLine, type StepLine, splitTitle } from './step-line.ts';

export interface TextBlock {
  /** A label is a line of text that acts as a heading: "**Step 2: Build**", "Acceptance criteria:". */
  kind: 'heading' | 'label' | 'item';
  /** Its first line, and the line after its last. */
  at: number;
  end: number;
  /** The level of a heading, or the indentation of an item. */
  level: number;
  parent: TextBlock | undefined;
  head: StepLine;
  numbered: boolean;
  role: SectionRole;
  /** It has a "Depends on" line of its own. */
  statesOrder: boolean;
  /** It is a caption such as "Irreversible steps". */
  guards: boolean;
  /** It lies under such a caption, which only names steps that stand elsewhere. */
  repeats: boolean;
}

export interface Outline {
  blocks: TextBlock[];
  /** By line. */
  fields: (Field | undefined)[];
  title: TextBlock | undefined;
}

const LABEL_LEVEL = { phase: 7, keyword: 8, coded: 8, other: 9 };
const BOLD_BOX = /^\[.?\] \*\*\p{L}{1,12} ?\d[^*]{1,200}\*\*/u;
const STEP_FIELD = /^(?:dependsOn|dependencies|blocks|tool|risk|waitsFor|(?:ir)?reversible|implied|replaces)$/;

function labelLevel(line: Line, head: StepLine): number | undefined {
  if (line.indent > 1 || line.text.length > 300) return undefined;
  const named = /^(?:\*\*|__)|^\S{1,12} ?\S{1,8} ?[:：.–—-]/.test(line.text);
  if (head.style && head.style !== 'number' && named) return LABEL_LEVEL[head.style];
  const alone = /^(?:\*\*|__)[^*]{1,80}(?:\*\*|__)[:：]?$|^.{1,80}[:：]$|^(?:steps|flags|tasks)(?: \(.*\))?$/i;
  return alone.test(head.text) ? LABEL_LEVEL.other : undefined;
}

/** "- [ ] **Unit 1: Build**" heads the paragraphs below it, though they are not indented. */
function isBoxAsHeading(lines: readonly Line[], at: number): boolean {
  const line = lines[at];
  if (line?.kind !== 'item' || line.indent > 0 || !BOLD_BOX.test(line.text)) return false;
  const next = lines[at + 1]?.kind === 'blank' ? lines[at + 2] : lines[at + 1];
  return (next?.kind === 'text' || next?.kind === 'code') && next.indent === 0;
}

function holdsItem(open: TextBlock, line: Line, head: StepLine | undefined): boolean {
  // A formatter indents "3b." under "3.", since it is no list number in CommonMark.
  if (open.kind === 'item' && open.numbered && line.number?.replace(/(?<=\d)[b-z]$/, '') === open.head.id) {
    if (line.number !== open.head.id) return false;
  }
  if (open.kind !== 'item' || line.indent > open.level + (open.numbered === !!line.number ? 1 : 0)) return true;
  // Plans often leave the bullets of a numbered step unindented.
  if (line.indent < open.level || line.number) return false;
  return head ? open.numbered : true;
}

/** A field is also given as a row of two cells, or as a heading with its value below. */
function fieldOn(line: Line, next: Line | undefined): Field | undefined {
  if (line.kind === 'item' || line.kind === 'text') return fieldOf(line.text);
  if (line.kind === 'heading')
    return /^(?:depend\w+(?: on)?|blocked by):?$/i.test(line.text) ? fieldOf(`${line.text}:`) : undefined;
  const isRecord =
    line.kind === 'row' &&
    /^\|\W{0,4}(?:depend|blocked|blocks|status)/i.test(line.text) &&
    !/^[|:\s]{1,5}-/.test(next?.text ?? '');
  const cells = isRecord ? cellsOf(line) : [];
  return cells.length === 2 ? fieldOf(`${cells[0]?.replace(/[*:]/g, '')}: ${cells[1]}`) : undefined;
}

export function outlineOf(lines: readonly Line[]): Outline {
  const blocks: TextBlock[] = [];
  const fields: Outline['fields'] = new Array(lines.length);
  const open: TextBlock[] = [];
  const closeWhile = (at: number, closes: (block: TextBlock) => boolean): void => {
    for (let top = open.at(-1); top && closes(top); top = open.at(-1)) {
      top.end = at;
      open.pop();
    }
  };
  const add = (kind: TextBlock['kind'], at: number, level: number, head: StepLine): void => {
    const [parent, numbered, end] = [open.at(-1), !!lines[at]?.number, lines.length];
    const isCaption = kind !== 'item' || (!head.id && !head.checkbox && /[:：]\**$/.test(head.text));
    const guards = isCaption && SAFEGUARD_HINT.test(head.text) && captionsSafeguards(headingKey(head.text));
    const setLater = { role: 'plain', statesOrder: false, repeats: false } as const;
    const block: TextBlock = { kind, at, end, level, parent, head, numbered, guards, ...setLater };
    blocks.push(block);
    open.push(block);
  };

  lines.forEach((line, at) => {
    if (line.kind === 'blank') return;
    const field = fieldOn(line, lines[at + 1]);
    const isStepField = !!field?.value && STEP_FIELD.test(field.label) && !line.number;
    fields[at] = field;
    if (line.kind === 'heading') {
      closeWhile(at, (block) => block.kind !== 'heading' || block.level >= line.level);
      add('heading', at, line.level, readStepLine(line));
    } else if (isBoxAsHeading(lines, at)) {
      closeWhile(
        at,
        (block) => block.kind === 'item' || (block.kind === 'label' && block.level >= LABEL_LEVEL.keyword),
      );
      add('label', at, LABEL_LEVEL.keyword, readStepLine(line));
    } else if (line.kind === 'item') {
      const head = isStepField ? undefined : readStepLine(line);
      const margin = open.findLast((block) => block.numbered)?.level ?? line.indent;
      closeWhile(at, (block) => !holdsItem(block, line, head) || (!head && isUnindentedDetail(block, line)));
      if (head)
        add('item', at, /^\d+[b-z]$/.test(line.number ?? '') ? Math.min(line.indent, margin) : line.indent, head);
    } else if (line.kind === 'rule') {
      closeWhile(at, (block) => block.kind === 'item' || block.level === LABEL_LEVEL.other);
    } else if (!isStepField) {
      const head = line.kind === 'text' ? readStepLine(line) : undefined;
      const level = head && (head.checkbox ? undefined : labelLevel(line, head));
      const above = lines[at - 1]?.kind;
      const afterList = open.at(-1)?.kind === 'item';
      const leavesList = (above === 'blank' && line.kind !== 'code') || (field && line.indent === 0);
      if (head?.checkbox || level || leavesList) {
        closeWhile(at, (block) => block.kind === 'item' && block.level >= line.indent);
        if (afterList) closeWhile(at, (block) => block.kind === 'label' && block.level === LABEL_LEVEL.other);
      }
      if (head?.checkbox) add('item', at, line.indent, head);
      else if (head && level && open.at(-1)?.kind !== 'item') {
        closeWhile(at, (block) => block.kind === 'label' && block.level >= level);
        add('label', at, level, head);
      }
    }
    const holder = isStepField && /^depend/.test(field.label) ? open.findLast((block) => block.head.id) : undefined;
    if (holder) holder.statesOrder = true;
  });
  settleNumbering(blocks, lines);
  const title = titleOf(blocks);
  markRepeats(lines, blocks, title);
  assignRoles(blocks, title);
  return { blocks, fields, title };
}

/** A sibling bullet such as "- Files: a.ts" does not hold the "- Depends on" line that follows it. */
function isUnindentedDetail(block: TextBlock, line: Line): boolean {
  const isPlainBullet = block.kind === 'item' && !block.head.id && !block.head.checkbox;
  return isPlainBullet && block.level >= line.indent && !!block.parent?.head.id;
}

function titleOf(blocks: readonly TextBlock[]): TextBlock | undefined {
  const headings = blocks.filter((block) => block.kind === 'heading');
  const [first] = headings;
  if (!first || (first.guards && (first.level > 1 || first !== blocks[0]))) return undefined;
  const peers = headings.filter((heading) => heading.level <= first.level);
  if (first.head.style && peers.some((peer) => peer !== first && peer.head.style)) return undefined;
  if (first.level === 1 || /^\W*plan\b/i.test(first.head.text)) return first;
  return peers.length === 1 && roleOfHeading(first.head.text) === 'plain' ? first : undefined;
}

/** "- [ ] 4.1" under "4. Verification", or a T-number that is new, carries on the plan's numbering. */
function continuesNumbering({ head, parent }: TextBlock, seen: ReadonlySet<string | undefined>): boolean {
  if (!head.checkbox || !head.id || seen.has(head.id)) return false;
  return /^T\d{3}/.test(head.id) || head.id.startsWith(`${parent?.head.id}.`);
}

/** "Irreversible steps" may head steps of its own, or name steps that stand elsewhere and must not be read twice. */
function markRepeats(lines: readonly Line[], blocks: readonly TextBlock[], title: TextBlock | undefined): void {
  const isCaption = (block: TextBlock | undefined): boolean => !!block?.guards && block !== title;
  if (!blocks.some(isCaption)) return;
  const nameOf = ({ head }: TextBlock): string => titleKey(splitTitle(head.text).title);
  const others = blocks.filter((block) => !isCaption(block.parent));
  const [ids, names] = [new Set(others.map(({ head }) => head.id)), new Set(others.map(nameOf))];
  for (const line of lines) if (line.kind === 'row') ids.add(cellsOf(line)[0]);
  const isNew = (block: TextBlock): boolean => {
    const { id, checkbox, text } = block.head;
    if (!text || names.has(nameOf(block)) || /^\W*(?:steps?|tasks?) \d/i.test(text)) return false;
    return id === undefined ? checkbox || block.kind === 'heading' : !ids.has(id) || (block.numbered && id === '1');
  };
  const withOwnSteps = new Map<TextBlock | undefined, boolean>();
  for (const block of blocks) {
    if (isCaption(block.parent) && !withOwnSteps.has(block.parent)) withOwnSteps.set(block.parent, isNew(block));
  }
  for (const block of blocks) {
    block.repeats = isCaption(block) ? !withOwnSteps.get(block) : !!block.parent?.repeats;
  }
}

function assignRoles(blocks: readonly TextBlock[], title: TextBlock | undefined): void {
  const boxIds = new Set<string | undefined>();
  for (const block of blocks) {
    const inherited = block.parent?.role ?? 'plain';
    const { style, text, checkbox } = block.head;
    const isCaption = block.kind !== 'item' || (!checkbox && !style && /[:：]\**$/.test(text));
    if (block === title) block.role = 'plain';
    else if (block.repeats) block.role = 'aside';
    else if (inherited === 'aside' && continuesNumbering(block, boxIds)) block.role = 'plain';
    else if (block.statesOrder && block.kind === 'heading') block.role = 'work';
    else if (!isCaption || (style && style !== 'number')) block.role = inherited;
    else {
      const own = roleOfHeading(text);
      block.role = own === 'plain' || (inherited === 'aside' && block.kind !== 'heading') ? inherited : own;
    }
    if (checkbox) boxIds.add(block.head.id);
  }
}
