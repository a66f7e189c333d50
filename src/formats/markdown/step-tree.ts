// Adds to the chosen steps their subtasks and the phases around them, and gives each its id.

import { startsWithVerb } from '../../plan/checks/verbs.ts';
import { appendTo } from '../../plan/model/graph.ts';
import type { ParsedStep } from '../../plan/model/parsed-plan.ts';
import type { Outline, TextBlock } from '../shared/outline/outline.ts';
import { roleOfHeading } from '../shared/outline/section-roles.ts';
import { splitTitle, withoutEmphasis, withoutLinks } from '../shared/outline/step-line.ts';
import { paragraphs } from '../shared/text/json-values.ts';
import { nearestAncestors } from './marked-steps.ts';

export interface StepTree {
  /** The block of each step, by position. */
  blocks: TextBlock[];
  steps: ParsedStep[];
}

const WEB_LINK = /\[[^[\]]{1,300}\]\(https?:[^()\s]{1,500}\)/g;

function parentId(id: string | undefined): string | undefined {
  const cut = id?.lastIndexOf('.') ?? -1;
  return cut > 0 ? id?.slice(0, cut) : undefined;
}

function addSubtasks(all: readonly TextBlock[], chosen: Set<TextBlock>): void {
  const holderOf = new Map<TextBlock, TextBlock>();
  for (const block of all) {
    const holder = block.parent && (chosen.has(block.parent) ? block.parent : holderOf.get(block.parent));
    if (!holder) continue;
    holderOf.set(block, holder);
    const { id, checkbox, style } = block.head;
    const extendsId =
      id !== undefined &&
      holder.head.id !== undefined &&
      parentId(id)?.replace(/^T/, '') === holder.head.id.replace(/^T/, '');
    const isSubtask = checkbox && block.parent === holder && holder.kind === 'item' && holder.head.checkbox;
    const isCoded = checkbox && style === 'coded' && holder.head.style === 'coded';
    const isNumberedAlike = id !== undefined || holder.head.id === undefined;
    if (extendsId || ((isSubtask || isCoded) && isNumberedAlike && block.role !== 'aside')) chosen.add(block);
  }
}

function addGroups({ blocks, title }: Outline, chosen: Set<TextBlock>): void {
  const holders = new Set<TextBlock>();
  for (const block of chosen) {
    for (let up = block.parent; up && !holders.has(up); up = up.parent) holders.add(up);
  }
  const isPhase = (block: TextBlock): boolean => block.head.style === 'phase' && block !== title;
  const inPhase = nearestAncestors(blocks, isPhase);
  const peers = new Map<TextBlock | undefined, TextBlock[]>();
  for (const holder of holders) if (!chosen.has(holder) && holder !== title) appendTo(peers, holder.parent, holder);
  const phaseLevels = new Set<TextBlock | undefined>();
  const numberedLevels = new Set<TextBlock | undefined>();
  // A task may be written twice, as a heading and as the box under it.
  const restated = new Set(
    [...chosen].flatMap(({ parent, head }) => (head.style === 'coded' && parent?.head.id === head.id ? parent : [])),
  );
  for (const siblings of peers.values()) {
    for (const holder of siblings) {
      const isGroupHeading =
        siblings.length > 1 &&
        (holder.head.id !== undefined || (!inPhase.has(holder) && roleOfHeading(holder.head.text) !== 'work'));
      if (isPhase(holder)) phaseLevels.add(holder.parent);
      if (restated.has(holder)) continue;
      if (isPhase(holder) || isGroupHeading) chosen.add(holder);
      if (isGroupHeading && holder.head.id !== undefined && holder.head.style !== 'phase')
        numberedLevels.add(holder.parent);
    }
  }
  // A phase or a numbered action that lists no steps of its own is still work to be done.
  const phaseIds = new Set([...chosen].filter(isPhase).map((block) => block.head.id));
  for (const block of blocks) {
    if (isPhase(block) && block.kind === 'heading' && phaseLevels.has(block.parent) && !phaseIds.has(block.head.id))
      chosen.add(block);
    const isNumberedWork =
      block.kind === 'heading' &&
      block.head.id !== undefined &&
      block.role !== 'aside' &&
      startsWithVerb(block.head.text);
    if (isNumberedWork && numberedLevels.has(block.parent) && !restated.has(block)) chosen.add(block);
  }
}

function parsedStepOf(block: TextBlock, isGroup: boolean, native: boolean): ParsedStep {
  const { id, style, keyword, text, status, failure } = block.head;
  const split = splitTitle(text);
  // In "Backend - add the route" the word before the dash is a category, not a name.
  const isCategory = !native && /^\w+ [-–—] /.test(text) && text.length < 140;
  const isWhole = !native && (block.kind === 'heading' || isCategory);
  const name = isWhole ? { title: withoutEmphasis(text), description: '' } : split;
  const label = `${keyword.charAt(0).toUpperCase()}${keyword.slice(1)} ${id ?? ''}`.trim();
  const step: ParsedStep = { title: name.title || name.description || label || 'Untitled step', line: block.at + 1 };
  if (id !== undefined)
    step.id = style === 'phase' && isGroup ? `${/^[a-z]/.test(keyword) ? keyword : 'phase'}-${id}` : id;
  if (name.title && name.description) step.description = name.description;
  if (!native && step.title.includes('](')) {
    // A title is plain text. An address that says more than its label stays in the description.
    const addresses = step.title.match(WEB_LINK) ?? [];
    if (addresses.length > 0) step.description = paragraphs([step.description, addresses.join(' · ')]);
    step.title = withoutLinks(step.title);
  }
  if (status) step.status = status;
  if (failure) step.failure = failure;
  return step;
}

/** Numbers that start again in each phase become 1.1, 1.2, 2.1; "1. 1. 1." counts up, as Markdown shows it. */
function renumber({ blocks, steps }: StepTree): void {
  const firstParent = new Map<string, ParsedStep['parent']>();
  let restarts = false;
  for (const { id, parent } of steps) {
    if (id === undefined || !/^\d+$/.test(id)) continue;
    if (!firstParent.has(id)) firstParent.set(id, parent);
    restarts ||= firstParent.get(id) !== parent;
  }
  const allOnes = steps.length > 1 && blocks.every((block) => block.numbered && block.head.id === '1');
  const groupNumbers = new Map<number, number>();
  steps.forEach((step, position) => {
    if (allOnes) step.id = String(position + 1);
    if (!restarts || typeof step.parent !== 'number' || !/^\d+$/.test(step.id ?? '')) return;
    if (!groupNumbers.has(step.parent)) groupNumbers.set(step.parent, groupNumbers.size + 1);
    step.id = `${blocks[step.parent]?.head.id ?? groupNumbers.get(step.parent)}.${step.id}`;
  });
}

/** Several boxes may report on one milestone. Its number is then no id of theirs. */
function dropRepeatedPhaseIds({ blocks, steps }: StepTree): void {
  const reports = blocks.flatMap(({ head }, at) =>
    head.checkbox && head.style === 'phase' && steps[at] ? { head, step: steps[at] } : [],
  );
  if (new Set(reports.map(({ head }) => head.id)).size === reports.length) return;
  for (const { head, step } of reports) {
    step.title = `${step.title} (${head.keyword} ${head.id})`;
    delete step.id;
  }
}

export function stepTreeOf(outline: Outline, picked: readonly TextBlock[], native: boolean): StepTree {
  const chosen = new Set(picked);
  addSubtasks(outline.blocks, chosen);
  addGroups(outline, chosen);
  const blocks = outline.blocks.filter((block) => chosen.has(block));
  const around = nearestAncestors(outline.blocks, (block) => chosen.has(block));
  const hasPhaseGroups = [...around].some(
    ([block, holder]) => holder.head.style === 'phase' && chosen.has(block) && block.head.style !== 'phase',
  );
  const steps = blocks.map((block) => parsedStepOf(block, hasPhaseGroups, native));
  const positionOf = new Map(blocks.map((block, position) => [block, position]));
  const latest = new Map<string | undefined, number>();
  blocks.forEach((block, position) => {
    const step = steps[position];
    const holder = around.get(block);
    // Kiro's indentation is unreliable, so "2.1" goes under "2" wherever it stands.
    const byId = native && !holder ? undefined : latest.get(parentId(step?.id) ?? '');
    const parent = byId ?? (holder && positionOf.get(holder));
    if (step && parent !== undefined) step.parent = parent;
    latest.set(step?.id, position);
  });
  dropRepeatedPhaseIds({ blocks, steps });
  renumber({ blocks, steps });
  return { blocks, steps };
}
