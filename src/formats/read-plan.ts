// Tells the formats apart by content alone, the most distinctive first.
import type { ParsedPlan } from '../plan/model/parsed-plan.ts';
import { emptyFile } from './decode.ts';
import { splitFrontMatter } from './front-matter.ts';
import { refuseBrokenRules } from './json/decompose.ts';
import { findEmbeddedJson, readJsonFile } from './json/find-json.ts';
import { readPlanMembers } from './json/plan-members.ts';
import { readTasksUnder } from './json/read-json.ts';
import { Members, paragraphs } from './json/values.ts';
import { lineNumbers, type MarkdownDocument, parseDocument, proseOf } from './markdown/document.ts';
import { fenceText } from './markdown/lines.ts';
import { readSafeguardsBeside } from './markdown/listed-safeguards.ts';
import { statesDeep } from './markdown/plan-fields.ts';
import { readPlainMarkdown, readShapedMarkdown } from './markdown/read-markdown.ts';
import { readMermaid } from './mermaid/read-mermaid.ts';
import { readCsv } from './read-csv.ts';
import { stepStatesSafeguard } from './safeguards.ts';

export interface ReadOptions {
  /** Refuse a decompose plan that breaks the format's rules. */
  strict?: boolean;
}

/** Left in text that was copied or piped from a terminal. */
const COLOUR_CODES = new RegExp(`${String.fromCharCode(27)}\\[[\\d;]{0,20}m`, 'g');

const DEEP_IN_COMMENT = /^(?:<!--|%%) ?depth: deep ?(?:-->|$)/im;

/** A chat answer may hold the whole plan in a fence. */
function readFencedPlan({ fences, lines }: MarkdownDocument): ParsedPlan | undefined {
  const [fence] = fences.toSorted((a, b) => b.close - b.open - (a.close - a.open));
  if (!fence || !/^(?:markdown|md|text|csv|tsv|)$/.test(fence.language)) return undefined;
  const inside = '\n'.repeat(fence.open + 1) + fenceText(lines, fence);
  if (fence.language.endsWith('sv')) return readCsv(inside.trimStart());
  const outside = [...lines.slice(0, fence.open), ...lines.slice(fence.close + 1)].filter((line) => line.text);
  if (outside.length > fence.close - fence.open) return undefined;
  const draft = readShapedMarkdown(parseDocument(inside));
  const around = outside.map((line) => line.raw).join('\n\n');
  const notes = paragraphs([around, draft?.notes]);
  if (draft) readSafeguardsBeside([around], draft);
  return draft && notes && !draft.partial ? { ...draft, notes } : draft;
}

function readMarkdown(text: string): ParsedPlan {
  const embedded = findEmbeddedJson(text);
  const document = parseDocument(text);
  const shaped = readShapedMarkdown(document);
  if (shaped && (shaped.native || !embedded?.sure)) return shaped;
  const isJsonAnswer = embedded?.sure || document.blocks.filter((block) => block.kind !== 'label').length < 4;
  return (
    (isJsonAnswer ? embedded?.read() : undefined) ?? shaped ?? readFencedPlan(document) ?? readPlainMarkdown(document)
  );
}

function readWithFrontMatter(text: string): ParsedPlan | undefined {
  const front = splitFrontMatter(text);
  if (!front) return undefined;
  const { todos, isProject: _, status: __, ...data } = front.data;
  if (Array.isArray(todos) && todos.length > 0) {
    const draft = readTasksUnder('todos', { ...data, todos }, 'cursor');
    const body = parseDocument(front.body);
    readSafeguardsBeside([front.body], draft);
    if (statesDeep(body)) draft.depth = 'deep';
    const notes = paragraphs([draft.notes, proseOf(body, lineNumbers(0, body.lines.length))]);
    return notes ? { ...draft, notes } : draft;
  }
  const draft = readMarkdown(front.body);
  const stated: ParsedPlan = { ...draft, notes: '' };
  readPlanMembers(new Members(data), stated);
  if (draft.depth === 'deep') stated.depth = 'deep';
  return { ...stated, ...(draft.title && { title: draft.title }), notes: paragraphs([stated.notes, draft.notes]) };
}

/** Reads a plan in any format. */
export function readPlan(source: string, { strict = false }: ReadOptions = {}): ParsedPlan {
  const text = source
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(COLOUR_CODES, '');
  if (!text.trim()) throw emptyFile();
  const draft =
    readJsonFile(text) ?? readMermaid(text) ?? readWithFrontMatter(text) ?? readCsv(text) ?? readMarkdown(text);
  for (const step of draft.steps)
    if (step.irreversible === undefined && stepStatesSafeguard(step)) step.irreversible = true;
  if (DEEP_IN_COMMENT.test(text)) draft.depth = 'deep';
  if (strict && draft.format === 'decompose-json') refuseBrokenRules(draft);
  return draft;
}
