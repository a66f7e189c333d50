// What a file says about its steps outside their own lines: an index, sentences, a flowchart.
import type { ParsedStep, StepRef } from '../../plan/model/parsed-plan.ts';
import type { StepStatus } from '../../plan/model/schema.ts';
import { parseFlowchart } from '../mermaid/flowchart.ts';
import { fenceText } from '../shared/outline/lines.ts';
import { readStepLine, splitTitle } from '../shared/outline/step-line.ts';
import type { StepIndex } from '../shared/steps/references.ts';
import { nearestAncestors } from './marked-steps.ts';
import type { Reading } from './step-bodies.ts';

const ORDER_HEADING = /depend|order|parallel|sequenc|critical path|依赖|依存|顺序|順序|의존/i;
const FORWARD =
  '→|-{1,2}>|=>|⇒|\\b(?:blocks?|unblocks?|enables?|feeds|before|precedes?|prerequisites? (?:for|of)|(?:required|needed) (?:for|by))\\b';
const BACKWARD =
  '←|\\b(?:depends?(?: on)?|dependent on|blocked by|requires?|needs?|after|waits? for|follows)\\b|依赖于?';
const OPERATOR = new RegExp(`[(（][^()（）]*[)）]|(${FORWARD})|(${BACKWARD})`, 'gi');
const NO_ORDER = /\b(?:parallel|independent|concurrent|simultaneous|alongside|not|no)\b|n't/i;
const LONGEST_SENTENCE = 2000;

/** A checklist that indexes the steps gives their statuses. */
export function applyChecklistStatuses({ document, blocks, steps, stated }: Reading): void {
  const own = new Set(blocks);
  const marks = new Map<ParsedStep, StepStatus>();
  for (const block of document.blocks) {
    const { id, style, status, checkbox, text } = block.head;
    if (own.has(block) || document.taken[block.at] || !checkbox) continue;
    const byId = id === undefined ? undefined : stated.index.byId(style === 'phase' ? `phase-${id}` : id);
    const isSameKind = blocks[byId ?? -1]?.head.style === style && (style !== 'number' || block.role !== 'aside');
    const step = steps[(isSameKind ? byId : undefined) ?? stated.index.byTitle(splitTitle(text).title) ?? -1];
    // A step with several boxes is done only when all are ticked.
    if (step && status) marks.set(step, (marks.get(step) ?? status) === status ? status : 'pending');
  }
  for (const [step, status] of marks) if ((step.status ?? 'pending') === 'pending') step.status = status;
}

function namedIn(side: string, index: StepIndex, allowsNumbers: boolean): StepRef[] {
  const outside = side.replace(/[(（][^()（）]*[)）]/g, ' ').replace(/^[\s:]+/, '');
  const mentioned = index.mentionedIn(outside);
  if (mentioned.length > 0) return mentioned;
  const listed =
    allowsNumbers || !/^\d/.test(outside) ? index.read(outside).refs.filter((ref) => typeof ref === 'number') : [];
  const bracketed = side.match(/[(（][^()（）]*[)）]/g)?.join(' ') ?? '';
  return listed.length > 0 || NO_ORDER.test(bracketed) ? listed : index.mentionedIn(bracketed);
}

function readSentence(sentence: string, { stated }: Reading, keeps: (ref: StepRef) => boolean): void {
  const operators = [...sentence.matchAll(OPERATOR)].filter((match) => match[1] ?? match[2]);
  const sideAt = (at: number): string => {
    const before = operators[at - 1];
    return sentence.slice(before ? before.index + before[0].length : 0, operators[at]?.index);
  };
  const isChain = operators.every((operator) => !/\w/.test(operator[0]));
  const named = (side: string): StepRef[] => namedIn(side, stated.index, isChain).filter(keeps);
  operators.forEach((operator, at) => {
    // In "A depends on B and blocks C" the subject is A throughout.
    const isSameSubject = at > 0 && !isChain && /(?:\band|[,-])\s*$/.test(sideAt(at));
    const left = sideAt(isSameSubject ? 0 : at);
    const [right = ''] = sideAt(at + 1).split(/ [-–—] |(?:,| and| but)? (?:can|may|in parallel|but)\b/);
    const denies = /(?:\bnot|n't|\bno)\s*$/i.test(left) || (/parallel with/i.test(left) && !operator[2]);
    if (denies) return;
    if (operator[1]) stated.link(named(left), named(right));
    else stated.link(named(right), named(left));
  });
}

/** "T001 → T002-T004", "T004 depends on T003" and the like, in a section about order. */
export function applyOrderSentences(reading: Reading, keeps: (ref: StepRef) => boolean): void {
  const { document, blocks } = reading;
  const own = new Set(blocks);
  const inStep = nearestAncestors(document.blocks, (block) => own.has(block) && block.head.style !== 'phase');
  const stepLines = new Set(blocks.map((block) => block.at));
  let readTo = 0;
  for (const section of document.blocks) {
    const isAboutOrder = section.kind !== 'item' && ORDER_HEADING.test(section.head.text) && section !== document.title;
    if (!isAboutOrder || own.has(section) || inStep.has(section) || section.at < readTo) continue;
    for (readTo = section.at + 1; readTo < section.end && !stepLines.has(readTo); readTo++) {
      const line = document.lines[readTo];
      if (line?.kind !== 'item' && line?.kind !== 'text') continue;
      const text = line.text.slice(0, LONGEST_SENTENCE).replace(/[*`]/g, '');
      for (const sentence of text.split(/; |\. (?=[A-Z])/)) readSentence(sentence, reading, keeps);
    }
  }
}

/** Takes a flowchart's arrows only if most of its nodes are steps, since many diagrams show architecture. */
export function applyFlowcharts({ document, stated }: Reading): void {
  const { index } = stated;
  for (const fence of document.fences) {
    const chart = fence.language === 'mermaid' && parseFlowchart(fenceText(document.lines, fence), fence.open + 2);
    if (!chart) continue;
    const positions = new Map<string, number>();
    for (const { id, label = '' } of chart.nodes.values()) {
      const head = readStepLine({ text: label, number: undefined });
      const labelled = head.id && index.byId(head.style === 'phase' ? `phase-${head.id}` : head.id);
      const position =
        typeof labelled === 'number'
          ? labelled
          : (index.byTitle(head.text) ?? index.byId(id) ?? index.byId(id.replaceAll('_', '.')));
      if (position !== undefined) positions.set(id, position);
    }
    const linked = [...new Set(chart.arrows.flatMap(({ from, to }) => [...from, ...to]))];
    if (linked.filter((id) => positions.has(id)).length * 2 <= linked.length) continue;
    const stepsOf = (ids: string[]): number[] => ids.flatMap((id) => positions.get(id) ?? []);
    for (const { from, to } of chart.arrows) stated.link(stepsOf(from), stepsOf(to));
  }
}
