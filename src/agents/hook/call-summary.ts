// How a call is named in the record, before and after it runs.

import { resolve } from 'node:path';
import { FOLDER_FIELDS, PATCHED_FILE, PATH_FIELDS } from '../../formats/transcripts/conventions.ts';
import { sha256Hex } from '../../plan/text/hash.ts';
import { commandOf, firstText, type ToolUse } from './tool-use.ts';

const LONGEST_SUMMARY = 50_000;

export interface CallSummary {
  /** The agent's own id, or one made from the call, so that its result can be matched to it. */
  id: string;
  folder: string;
  /** The files that its arguments name, as absolute paths. */
  paths: string[];
  isPatch: boolean;
  summary: string | undefined;
}

export function summaryOf(use: ToolUse): CallSummary {
  const { tool, input, kind, cwd } = use;
  const folder = resolve(cwd, (kind !== 'read' && firstText(input, ...FOLDER_FIELDS)) || '.');
  const id =
    use.id ?? `#${sha256Hex(kind === 'shell' ? commandOf(use) : `${tool} ${JSON.stringify(input)}`).slice(0, 16)}`;
  if (kind === 'shell') return { id, folder, paths: [], isPatch: false, summary: undefined };
  const patch = firstText(input, 'command', 'patchText', 'input');
  const patched = (tool.includes('patch') && patch?.match(PATCHED_FILE)?.map((path) => path.trim())) || undefined;
  const given = patched ?? PATH_FIELDS.flatMap((field) => firstText(input, field) ?? []);
  const summary =
    patched?.join(', ') ?? firstText(input, 'pattern') ?? given[0] ?? firstText(input, 'url', 'query', 'description');
  return {
    id,
    folder,
    paths: given.map((path) => resolve(folder, path)),
    isPatch: patched !== undefined,
    summary: summary?.slice(0, LONGEST_SUMMARY),
  };
}
