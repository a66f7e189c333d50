// Finds the plan in a Markdown text: in its structure, in embedded JSON, or inside a fence.
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { readCsv } from '../csv/read-csv.ts';
import { findEmbeddedJson, readJsonFile } from '../json/find-json.ts';
import { type MarkdownDocument, parseDocument } from '../shared/outline/document.ts';
import { fenceText } from '../shared/outline/lines.ts';
import { markSafeguardsIn } from '../shared/outline/listed-safeguards.ts';
import { paragraphs } from '../shared/text/json-values.ts';
import { readTaskTags } from '../xml/read-task-tags.ts';
import { readYaml } from '../yaml/read-yaml.ts';
import { readAsPicked, readPlainMarkdown, readStructuredMarkdown } from './read-document.ts';

/** Two lines that each hold an object with a title. */
const JSON_LINES = /^\s*\{.*"(?:title|content|task|name)".*\}[ \t]*\n\s*\{/;
const CHAT_LINES = 6;

/** A chat answer may hold the whole plan in a fence. */
function readFencedPlan({ fences, lines }: MarkdownDocument): ParsedPlan | undefined {
  const [fence] = fences.toSorted((a, b) => b.close - b.open - (a.close - a.open));
  if (!fence || !/^(?:markdown|md|text|csv|tsv|jsonl?|ndjson|ya?ml|)$/.test(fence.language)) return undefined;
  const inside = '\n'.repeat(fence.open + 1) + fenceText(lines, fence);
  if (fence.language.endsWith('sv')) return readCsv(inside.trimStart());
  const outside = [...lines.slice(0, fence.open), ...lines.slice(fence.close + 1)].filter((line) => line.text);
  const isLines = JSON_LINES.test(inside);
  // Data in a fence is a sample, not the plan, where a list or sections stand around it.
  const hasOwnSteps = outside.filter(({ kind }) => kind === 'item' || kind === 'heading').length > 1;
  if (hasOwnSteps && (isLines || fence.language.startsWith('y'))) return undefined;
  if (outside.length > fence.close - fence.open + (isLines ? CHAT_LINES : 0)) return undefined;
  const parsed = isLines
    ? readJsonFile(inside)
    : fence.language.startsWith('y')
      ? readYaml(inside)
      : readStructuredMarkdown(parseDocument(inside));
  const around = outside.map((line) => line.raw).join('\n\n');
  const notes = paragraphs([around, parsed?.notes]);
  if (parsed) markSafeguardsIn([around], parsed);
  return parsed && notes && !parsed.partial ? { ...parsed, notes } : parsed;
}

export function readMarkdown(text: string, reading?: string): ParsedPlan {
  if (reading !== undefined) return readAsPicked(parseDocument(text), reading);
  const tagged = readTaskTags(text);
  if (tagged) return tagged;
  const embedded = findEmbeddedJson(text);
  const document = parseDocument(text);
  const structured = readStructuredMarkdown(document);
  if (structured && (structured.native || !embedded?.sure)) return structured;
  const isJsonAnswer = embedded?.sure || document.blocks.filter((block) => block.kind !== 'label').length < 4;
  return (
    (isJsonAnswer ? embedded?.read() : undefined) ??
    structured ??
    readFencedPlan(document) ??
    readPlainMarkdown(document)
  );
}
