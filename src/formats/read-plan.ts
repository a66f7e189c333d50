import type { Reading } from '../plan/api/readings.ts';
import { warning } from '../plan/checks/step-findings.ts';
import type { ParsedPlan } from '../plan/model/parsed-plan.ts';
import { Problem } from '../plan/model/problem.ts';
import { type CleanText, cleanText } from './clean-text.ts';
import { readCsv } from './csv/read-csv.ts';
import { readWithFrontMatter } from './front-matter/read-front-matter.ts';
import { splitFrontMatter } from './front-matter/split.ts';
import { refuseBrokenRules } from './json/decompose.ts';
import { readJsonFile } from './json/find-json.ts';
import { readMarkdown } from './markdown/read-markdown.ts';
import { markdownReadings } from './markdown/readings.ts';
import { readMermaid } from './mermaid/read-mermaid.ts';
import { emptyFile, lineAt, unreadable } from './shared/text/errors.ts';
import { stepStatesSafeguard } from './shared/text/safeguards.ts';
import { refuseLongText } from './size-limits.ts';
import { readYaml } from './yaml/read-yaml.ts';

/** Returns `undefined` for a text in another format, and throws for a broken text in its own. */
type Reader = (text: string, reading?: string) => ParsedPlan | undefined;

/** Tried in order, after JSON; Markdown takes any text that is left. To add a format, list its reader here. */
const READERS: Reader[] = [readMermaid, readWithFrontMatter, readYaml, readCsv];

export interface ReadOptions {
  /** Refuse a decompose plan that breaks the format's rules, and remark on the style of any plan. */
  strict?: boolean;
  /** The id of one of `readingsOf` the same text. */
  reading?: string;
}

const DEEP_IN_COMMENT = /^(?:<!--|%%) ?depth: deep ?(?:-->|$)/im;
/** The formats in which the steps are one series among others. */
const HAS_READINGS = new Set(['free-form', 'checklist', 'table', 'prose', 'spec-kit', 'kiro']);
const TITLES_SHOWN = 3;

function readAnyFormat(text: string, reading: string | undefined): ParsedPlan {
  const json = readJsonFile(text);
  if (json) return json;
  refuseLongText(text);
  for (const read of READERS) {
    const plan = read(text, reading);
    if (plan) return plan;
  }
  return readMarkdown(text, reading);
}

function readWithSourceLines({ text, sourceLine }: CleanText, reading: string | undefined): ParsedPlan {
  try {
    const parsed = readAnyFormat(text, reading);
    const undecoded = text.indexOf('\ufffd');
    if (undecoded !== -1) {
      const message = 'The file was not saved as UTF-8, so some of its characters are lost and show as \ufffd.';
      const finding = warning('wrong_encoding', message, 'Save it as UTF-8, and send it again.');
      parsed.findings = [{ ...finding, line: lineAt(text, undecoded) }, ...(parsed.findings ?? [])];
    }
    for (const placed of [...parsed.steps, ...(parsed.findings ?? [])]) placed.line &&= sourceLine(placed.line);
    return parsed;
  } catch (error) {
    const [, line, cause = ''] = (error instanceof Problem && /^Line (\d+): (.*)/s.exec(error.message)) || [];
    throw line && sourceLine(Number(line)) !== Number(line) ? unreadable(sourceLine(Number(line)), cause) : error;
  }
}

/** Reads a plan in any format. The content decides the format, never the file's name. */
export function readPlan(source: string, { strict = false, reading }: ReadOptions = {}): ParsedPlan {
  const clean = cleanText(source);
  if (!clean.text.trim()) throw emptyFile();
  const parsed = readWithSourceLines(clean, reading);
  for (const step of parsed.steps)
    if (step.irreversible === undefined && stepStatesSafeguard(step)) step.irreversible = true;
  if (DEEP_IN_COMMENT.test(clean.text)) parsed.depth = 'deep';
  if (strict && parsed.format === 'decompose-json') refuseBrokenRules(parsed);
  return strict ? { ...parsed, strict } : parsed;
}

/** The ways to read a text, the likeliest first. `titles` are those of the steps that the plan has now. */
export function readingsOf(source: string, titles: readonly string[]): Reading[] {
  if (!HAS_READINGS.has(readPlan(source).format)) return [];
  const { text } = cleanText(source);
  return markdownReadings(splitFrontMatter(text)?.body ?? text).map(({ id, label }) => {
    const { steps } = readPlan(source, { reading: id });
    const groups = new Set(steps.map(({ parent }) => parent));
    const working = steps.filter((_, at) => !groups.has(at)).map(({ title }) => title);
    const current = steps.length === titles.length && steps.every(({ title }, at) => title === titles[at]);
    return { id, label, titles: working.slice(0, TITLES_SHOWN), steps: working.length, current };
  });
}
