import type { PlanDraft } from '../plan/draft.ts';
import { emptyFile } from './decode.ts';
import { readJson } from './json/read-json.ts';
import { readMarkdown } from './markdown/read-markdown.ts';

export interface ReadOptions {
  /** Refuse a decompose plan that breaks the format's rules. */
  strict?: boolean;
}

/** Reads a plan in any format, which it tells from the content alone. */
export function readPlan(source: string, _options: ReadOptions = {}): PlanDraft {
  const text = source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  if (!text.trim()) throw emptyFile();
  return readJson(text) ?? readMarkdown(text);
}
