// What a file itself says about flags and irreversible steps. Inference is in plan/checks.
import type { PlanDraft, StepDraft, StepRef } from '../plan/draft.ts';
import type { Flag } from '../plan/schema.ts';
import type { StepIndex } from './references.ts';

export type FlagDraft = NonNullable<PlanDraft['flags']>[number];

const IRREVERSIBLE =
  /irreversibl[ey]|(?:not |non-?|un)reversible|(?:can ?not|can['’]t) be (?:undone|reversed|reverted|recalled|rolled back|taken back)|no (?:undo|way back)\b|不可逆|无法撤销|元に戻せない|取り消せない/gi;
const DENIED_BEFORE =
  /(?:\b(?:not|no|never|nothing|none|neither|nor|without)\b|n['’]t|\bnon)(?:[\s*_-]{1,4}(?:is|are|of|it|this|these|them|the|steps?|an?|any|here|really|truly|fully|strictly|considered|actions?)\b){0,4}[\s*_-]{0,4}$|(?:非|不是|没有)$/i;
const DENIED_AFTER =
  /^(?: \w{1,12}){0,4}[*_]{0,2}\s?[:?=—–-][\s*_]{0,4}(?:(?:no|false)\s?(?:$|[.,;(—–-])|none\b|n\/a)|^ではない/i;

/** True for "irreversible once sent"; false for "not irreversible" and "Irreversible steps: none". */
export function declaresIrreversible(text: string): boolean {
  for (const { index, 0: words } of text.matchAll(IRREVERSIBLE)) {
    const before = text.slice(Math.max(0, index - 50), index);
    const after = text.slice(index + words.length, index + words.length + 70);
    if (!DENIED_BEFORE.test(before) && !DENIED_AFTER.test(after)) return true;
  }
  return false;
}

export function flagKindOf(text: string): Flag['kind'] {
  if (declaresIrreversible(text)) return 'irreversible';
  if (/\b(?:input|ask the|clarif|user (?:must|to|needs)|decision|confirm)/i.test(text)) return 'input';
  if (/\b(?:capabilit|not installed|no (?:tool|skill)|missing (?:tool|skill)|lacks?\b)/i.test(text))
    return 'capability';
  return /\b(?:environment|sandbox|network|offline|quota|rate.limit|connectivity|read-only)/i.test(text)
    ? 'environment'
    : 'other';
}

/** The steps that "Irreversible: 6, 8" or '"Send the notice" is irreversible' names without a keyword. */
function listedIn(clause: string, index: StepIndex): StepRef[] {
  return clause
    .split(/[:"“”()]| [-–—] | (?:is|are) /)
    .flatMap((part) => index.read(part).refs)
    .filter((ref) => typeof ref === 'number');
}

/** Marks these steps, except any that the file has itself cleared. */
export function markIrreversible(steps: StepDraft[], refs: StepRef[]): void {
  for (const ref of refs) {
    const step = typeof ref === 'number' ? steps[ref] : undefined;
    if (step) step.irreversible ??= true;
  }
}

/** Reads a flag's kind and step from its words, and marks each step that it calls irreversible. */
export function readFlag(text: string, steps: StepDraft[], index: StepIndex): FlagDraft {
  const kind = flagKindOf(text);
  const clauses = kind === 'irreversible' ? text.split(/;|\.\s|,? but /).filter(declaresIrreversible) : [];
  const inClauses = clauses.flatMap((clause) => index.mentionedIn(clause));
  const mentioned = inClauses.length > 0 ? inClauses : index.mentionedIn(text);
  const named = mentioned.length > 0 ? mentioned : clauses.flatMap((clause) => listedIn(clause, index));
  if (kind === 'irreversible') markIrreversible(steps, named);
  return named[0] === undefined ? { kind, text } : { kind, text, step: named[0] };
}
