import type { ParsedPlan } from '../plan/model/parsed-plan.ts';
import { readCsv } from './csv/read-csv.ts';
import { readWithFrontMatter } from './front-matter/read-front-matter.ts';
import { refuseBrokenRules } from './json/decompose.ts';
import { readJsonFile } from './json/find-json.ts';
import { readMarkdown } from './markdown/read-markdown.ts';
import { readMermaid } from './mermaid/read-mermaid.ts';
import { emptyFile } from './shared/text/errors.ts';
import { stepStatesSafeguard } from './shared/text/safeguards.ts';

/** Returns `undefined` for a text in another format, and throws for a broken text in its own. */
type Reader = (text: string) => ParsedPlan | undefined;

/** Tried in order; Markdown takes any text that is left. To add a format, give it a folder and list its reader here. */
const READERS: Reader[] = [readJsonFile, readMermaid, readWithFrontMatter, readCsv];

export interface ReadOptions {
  /** Refuse a decompose plan that breaks the format's rules. */
  strict?: boolean;
}

/** Left in text that was copied or piped from a terminal. */
const COLOUR_CODES = new RegExp(`${String.fromCharCode(27)}\\[[\\d;]{0,20}m`, 'g');

const DEEP_IN_COMMENT = /^(?:<!--|%%) ?depth: deep ?(?:-->|$)/im;

function readAnyFormat(text: string): ParsedPlan {
  for (const read of READERS) {
    const plan = read(text);
    if (plan) return plan;
  }
  return readMarkdown(text);
}

/** Reads a plan in any format. The content decides the format, never the file's name. */
export function readPlan(source: string, { strict = false }: ReadOptions = {}): ParsedPlan {
  const text = source
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(COLOUR_CODES, '');
  if (!text.trim()) throw emptyFile();
  const parsed = readAnyFormat(text);
  for (const step of parsed.steps)
    if (step.irreversible === undefined && stepStatesSafeguard(step)) step.irreversible = true;
  if (DEEP_IN_COMMENT.test(text)) parsed.depth = 'deep';
  if (strict && parsed.format === 'decompose-json') refuseBrokenRules(parsed);
  return parsed;
}
