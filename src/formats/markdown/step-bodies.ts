// Reads the lines under each step: its fields, and the rest as its description.
import type { ParsedStep } from '../../plan/model/parsed-plan.ts';
import { listUnder, type MarkdownDocument, proseOf, takeQuotation } from '../shared/outline/document.ts';
import { takeMarks } from '../shared/outline/status-marks.ts';
import type { StatedDependencies } from '../shared/steps/dependencies.ts';
import { unquote } from '../shared/steps/references.ts';
import { applyField } from '../shared/steps/step-fields.ts';
import { type Field, fieldsOn, SEVERAL_FIELDS } from '../shared/text/labels.ts';
import { asksForPerson } from '../shared/text/safeguards.ts';
import type { StepTree } from './step-tree.ts';

export interface Reading extends StepTree {
  document: MarkdownDocument;
  stated: StatedDependencies;
  native: boolean;
}

const INLINE_DEPENDENCY =
  /(?:\b(depends? (?:up)?on|depends:|blocked by|依赖于?|依存)|[([（][*_]?(after|requires|needs|deps?|dependenc(?:y|ies)|依赖|依存)(?![a-z]))[*_]{0,2}[:：]?[*_]{0,2} ?([^()（）[\]|]{1,300})/gi;

const CHECKPOINT =
  /^\W{0,6}(?:(?:review |quality |approval )?(?:checkpoint|gate)|stop (?:here|point))(?: \w{1,3})?\s*(?:$|[^\w\s])/i;
const IRREVERSIBLE_TAG = /[([]\W{0,3}irreversible\W{0,3}[)\]]|⚠\ufe0f? ?\**irreversible/i;
const DEPENDENCY_LABEL = /^[*_]{0,2}(?:depends on|blocked by)\b|[|·] [*_]{0,2}(?:depends|blocked by)/i;
const ENDS_IN_NEGATION = /(?:\bnot|n't|\bno longer) $/;
const END_OF_DEPENDENCIES = /[,;.] (?:can |in )?(?:parallel|blocks)|\. [A-Z]/i;

/** "(depends on steps 1-2)" in a step's own line. Only words that name a step count. */
export function addInlineDependencies(text: string, position: number, stated: StatedDependencies): void {
  for (const { 1: plainLabel, 3: value = '', index } of text.matchAll(INLINE_DEPENDENCY)) {
    if (ENDS_IN_NEGATION.test(text.slice(Math.max(0, index - 12), index))) continue;
    const { refs } = stated.index.read(value.split(END_OF_DEPENDENCIES)[0] ?? '', position);
    const named = refs.filter((ref) => ref !== position && (typeof ref === 'number' || plainLabel));
    if (named.length > 0) stated.add(position, named);
  }
}

function readField(reading: Reading, step: ParsedStep, position: number, at: number, field: Field): boolean {
  const { document, stated, native } = reading;
  if (native && field.label === 'id') return true;
  if (native && (field.label === 'description' || field.label === 'title')) {
    const text = field.value ? unquote(field.value) : takeQuotation(document, at + 1);
    const isAddition = field.label === 'description' && step.description !== undefined;
    if (text !== undefined && !isAddition) step[field.label] = text;
    return !isAddition;
  }
  // Acceptance criteria stay in the description. As `doneWhen` they would make the step require evidence.
  if (field.label === 'doneWhen' && !/done.(?:when|condition)/i.test(document.lines[at]?.text.slice(0, 30) ?? ''))
    return false;
  if (field.value) {
    const [value = '', ...others] = native ? [field.value] : field.value.split(SEVERAL_FIELDS);
    const isApplied = applyField(step, position, { ...field, value }, stated);
    return isApplied && others.length === 0 && document.lines[at]?.kind !== 'row';
  }
  if (!/^(?:depend|blocks|doneWhen)/.test(field.label)) return false;
  const below = [at + 1, at + 2].filter(
    (next) => document.lines[at]?.kind === 'heading' && document.lines[next]?.kind === 'text',
  );
  const values = [...below, ...listUnder(document, at)].map((item) => takeMarks(document.lines[item]?.text ?? '').text);
  if (values.length > 0) applyField(step, position, { ...field, value: values.join('; ') }, stated);
  return false;
}

/** The position of the innermost step around each line, or -1. */
function ownersOf({ blocks, document, native }: Reading): Int32Array {
  const owners = new Int32Array(document.lines.length).fill(-1);
  const open: number[] = [];
  let next = 0;
  for (let at = 0; at < owners.length; at++) {
    while ((blocks[open.at(-1) ?? -1]?.end ?? Infinity) <= at) open.pop();
    if (blocks[next]?.at === at) open.push(next++);
    owners[at] = open.at(-1) ?? -1;
  }
  if (!native) attachCheckpoints(document, blocks, owners);
  return owners;
}

/** A checkpoint means "stop here", so it joins the step before it. Among the plan's notes it would lose its place. */
function attachCheckpoints({ lines }: MarkdownDocument, blocks: Reading['blocks'], owners: Int32Array): void {
  let [next, level] = [0, 0];
  lines.forEach((line, at) => {
    const startsStep = blocks[next]?.at === at;
    if (startsStep) next += 1;
    if (startsStep || (line.kind === 'heading' && line.level <= level)) level = 0;
    if (!startsStep && next > 0 && line.kind === 'heading' && CHECKPOINT.test(line.text)) level ||= line.level;
    if (level > 0) owners[at] = next - 1;
  });
}

export function applyStepBodies(reading: Reading): void {
  const { document, blocks, steps, stated, native } = reading;
  const bodies = new Map<number, number[]>();
  const asking = new Set<ParsedStep>();
  ownersOf(reading).forEach((position, at) => {
    const [step, line, field] = [steps[position], document.lines[at], document.fields[at]];
    if (!step || !line || document.taken[at]) return;
    document.taken[at] = 1;
    if (blocks[position]?.at === at) {
      if (!native || !blocks[position].statesOrder) addInlineDependencies(line.text, position, stated);
      if (IRREVERSIBLE_TAG.test(line.text)) step.irreversible ??= true;
      return;
    }
    if (line.kind !== 'code' && fieldsOn(line.text).some(asksForPerson)) asking.add(step);
    if (field && readField(reading, step, position, at, field)) return;
    const isLabelled = DEPENDENCY_LABEL.test(line.text);
    if (!field && isLabelled && line.kind !== 'code') addInlineDependencies(line.text, position, stated);
    const body = bodies.get(position);
    if (body) body.push(at);
    else if (line.kind !== 'blank') bodies.set(position, [at]);
  });
  for (const step of asking) step.irreversible = true;
  for (const [position, body] of bodies) {
    const [step, prose] = [steps[position], proseOf(document, body)];
    if (step && prose) step.description = step.description ? `${step.description}\n\n${prose}` : prose;
  }
}
