// Steps that a file calls irreversible away from their own lines: in a section that lists them, or in a sentence.
import type { ParsedPlan, ParsedStep } from '../../../plan/model/parsed-plan.ts';
import { setIrreversible } from '../steps/flags.ts';
import { StepIndex } from '../steps/references.ts';
import { StepFinder } from '../steps/step-finder.ts';
import { captionsSafeguards, SAFEGUARD_HINT, statesSafeguard } from '../text/safeguards.ts';
import { lineNumbers, type MarkdownDocument, parseDocument } from './document.ts';
import { cellsOf, type Line } from './lines.ts';
import type { TextBlock } from './outline.ts';
import { headingKey } from './section-roles.ts';
import { takeMarks } from './status-marks.ts';

interface Scope {
  document: MarkdownDocument;
  steps: ParsedStep[];
  finder: StepFinder;
  /** The position of the step that starts on a line. */
  starts: ReadonlyMap<number, number>;
}

interface Entry {
  text: string;
  at: number;
  /** Its list number, where that can only be a step's. */
  number?: string | undefined;
  /** Prose may introduce a list; an item or a row must name a step. */
  isProse?: boolean;
}

const NOTHING = /^\W*(?:$|(?:none|nothing|no|false|n\/?a|there (?:is|are) no(?:ne)?)\b|无|なし)/i;
const CLEARS =
  /\b(?:is|are|fully) (?:all )?(?:reversible|safe)\b|\bcan be (?:undone|reverted|rolled back)|(?:\bno|\bnot|n['’]t) (?:\w+ )?(?:irreversible|confirmation|approval|required|needed)|[:|—–-] (?:no|none)\W*$/i;
const CLAUSE_END = /; |\. (?=\p{Lu})|,? (?:but|while|whereas) |, (?:and )?(?=(?:steps?|tasks?) \S+ (?:is|can)\b)/u;
/** A line between two steps that guards the second. */
const STOP = /^\W*(?:stop|pause|checkpoint|point of no return)\b|\bbefore (?:continuing|moving on|the next step)/i;

/** The outermost items, the rows and the prose of a section. */
function entriesOf(lines: readonly Line[], start: number, end: number): Entry[] {
  const entries: Entry[] = [];
  let [margin, count] = [Infinity, 0];
  for (const at of lineNumbers(start, end)) {
    const line = lines[at];
    if (!line?.text || line.kind === 'code' || line.kind === 'rule' || line.indent > margin) continue;
    if (line.kind === 'row') {
      const isHead = [line, lines[at + 1]].some((row) => row?.kind === 'row' && /^[|:\s-]+$/.test(row.text));
      if (!isHead) entries.push({ text: cellsOf(line).join(' | '), at });
      continue;
    }
    if (line.kind === 'item') margin = line.indent;
    const number = line.number && line.number !== String(++count) ? line.number : undefined;
    entries.push({ text: takeMarks(line.text).text, at, number, isProse: line.kind === 'text' });
  }
  return entries;
}

/** "**Irreversible steps:** 2 and 4", or the same as a row of two cells. */
function inlineList(line: Line): { caption: string; value: string } | undefined {
  const [, caption, value] = /^\|?([^:：|]{1,80})[:：|][*_]{0,2}([^|]*)\|?$/.exec(line.text) ?? [];
  return caption && value?.trim() && captionsSafeguards(headingKey(caption))
    ? { caption, value: value.trim() }
    : undefined;
}

/** Marks what the entries name, and returns those that name no step. */
function markEntries(entries: readonly Entry[], scope: Scope): Entry[] {
  let isAnswered = false;
  const unmatched = entries.filter((entry) => {
    const clauses = entry.text.slice(0, 2000).split(CLAUSE_END);
    const kept = clauses.filter((clause) => statesSafeguard(clause) || !(NOTHING.test(clause) || CLEARS.test(clause)));
    const isCleared = kept.length === 0 || (NOTHING.test(entry.text) && !kept.some(statesSafeguard));
    const refs = isCleared ? [] : kept.flatMap((text) => scope.finder.listedAs(text, entry.number));
    setIrreversible(scope.steps, refs);
    isAnswered ||= isCleared || refs.length > 0 || !entry.isProse;
    return !isCleared && (refs.length === 0 || refs.some((ref) => typeof ref === 'string'));
  });
  return unmatched.filter((entry) => !entry.isProse || !isAnswered || scope.finder.mentionedIn(entry.text).length > 0);
}

function readSection(section: TextBlock, scope: Scope): Entry[] {
  const { document, starts, steps } = scope;
  const { at, end } = section;
  const inside = lineNumbers(at + 1, end).flatMap((line) => starts.get(line) ?? []);
  setIrreversible(steps, inside);
  if (inside.length > 0) return [];
  const unmatched = markEntries(entriesOf(document.lines, at + 1, end), scope);
  // A list inside a step that names no other step marks that step.
  let owner: TextBlock | undefined = section;
  while (owner && !starts.has(owner.at)) owner = owner.parent;
  if (!owner || unmatched.length === 0) return unmatched;
  setIrreversible(steps, [starts.get(owner.at) ?? -1]);
  return unmatched.filter(({ text }) => scope.finder.mentionedIn(text).length > 0);
}

function readLine(line: Line, at: number, next: number, scope: Scope): Entry[] {
  const isTaken = scope.document.taken[at] === 1;
  const list = inlineList(line);
  // Under a step, "Irreversible: …" is that step's own field.
  if (list && (!isTaken || /(?:steps|tasks)\b/i.test(list.caption)))
    return /^\W*(?:yes|true)\b/i.test(list.value) ? [] : markEntries([{ text: list.value, at }], scope);
  const isStop = next > 0 && STOP.test(line.text) && statesSafeguard(line.text) && !(isTaken && line.kind === 'item');
  if (isStop) setIrreversible(scope.steps, [next]);
  if (isTaken) return [];
  const clauses = line.text.slice(0, 2000).replaceAll('*', '').split(CLAUSE_END).filter(statesSafeguard);
  const refs = clauses.flatMap((clause) => scope.finder.mentionedIn(clause));
  setIrreversible(scope.steps, refs);
  return refs.some((ref) => typeof ref === 'string') ? [{ text: line.text, at }] : [];
}

/** Marks the steps that the document names as irreversible, and returns the entries that name no step. */
function markListed(scope: Scope): Entry[] {
  const { lines, blocks, taken, title } = scope.document;
  const sections = new Map(blocks.filter((block) => block.guards && block !== title).map((block) => [block.at, block]));
  const unmatched: Entry[] = [];
  for (let at = 0, next = 0; at < lines.length; at++) {
    next = (scope.starts.get(at) ?? next - 1) + 1;
    const [line, section] = [lines[at], sections.get(at)];
    if (!line || line.kind === 'code' || !SAFEGUARD_HINT.test(line.text)) continue;
    if (section && section.end > at + 1) {
      for (const entry of readSection(section, scope)) unmatched.push(entry);
      at = section.end - 1;
    } else if (!scope.starts.has(at) && !(taken[at] && line.text.startsWith('>')))
      unmatched.push(...readLine(line, at, next, scope));
  }
  return unmatched;
}

function addWarnings(unmatched: readonly Entry[], parsed: ParsedPlan, withLines: boolean): void {
  if (unmatched.length === 0) return;
  const warnings = unmatched.slice(0, 20).map(({ text, at }) => ({
    code: 'unmatched_irreversible',
    severity: 'warning' as const,
    message: `The plan lists "${text.slice(0, 120)}" as irreversible or to be confirmed, but no such step was found, so nothing is held for it.`,
    remedy: 'Name the step by its number or its exact title, or write "Irreversible: yes" under it.',
    ...(withLines && { line: at + 1 }),
  }));
  parsed.findings = [...(parsed.findings ?? []), ...warnings];
}

export function markListedSafeguards(
  document: MarkdownDocument,
  blocks: TextBlock[],
  index: StepIndex,
  parsed: ParsedPlan,
): void {
  const { steps } = parsed;
  const starts = new Map(blocks.map((block, position) => [block.at, position]));
  addWarnings(markListed({ document, steps, starts, finder: new StepFinder(steps, index) }), parsed, true);
}

/** The same for texts that stand beside the steps, such as a JSON plan's other members. */
export function markSafeguardsIn(texts: readonly (string | undefined)[], parsed: ParsedPlan): void {
  const { steps } = parsed;
  let finder: StepFinder | undefined;
  const unmatched = texts.flatMap((text = '') => {
    if (!SAFEGUARD_HINT.test(text)) return [];
    finder ??= new StepFinder(steps, StepIndex.counting(steps));
    return markListed({ document: { ...parseDocument(text), title: undefined }, steps, finder, starts: new Map() });
  });
  addWarnings(unmatched, parsed, false);
}
