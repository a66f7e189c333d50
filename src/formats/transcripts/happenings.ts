// What a transcript says happened, in terms that are the same for every agent. Nothing here is masked yet.
import type { Usage } from '../../plan/model/observed.ts';

export interface ToolCalled {
  type: 'call';
  id: string;
  tool: string;
  kind: 'read' | 'shell' | 'write' | 'other';
  input: Record<string, unknown>;
  /** For a shell call. */
  command?: string;
  /** The sub-agent that made it. */
  worker?: string;
}

export interface ToolEnded {
  type: 'result';
  id: string;
  outcome: 'ok' | 'failed' | 'refused' | 'interrupted' | 'unknown';
  exitCode?: number;
  output: string;
}

export type Happening =
  | ToolCalled
  | ToolEnded
  /** A plan that the user let the agent go on with. */
  | { type: 'plan'; text: string }
  /** `isAside`: typed while the agent was working. */
  | { type: 'prompt'; text: string; isAside?: boolean }
  | { type: 'said'; text: string }
  /** The titles of those in progress. */
  | { type: 'todos'; titles: string[] }
  /** A later one with the same `reply` replaces it. */
  | { type: 'usage'; reply: string; usage: Usage }
  | { type: 'interrupt' };

export type Row = Record<string, unknown>;

export interface TranscriptReader {
  readonly agent: 'Claude Code' | 'Codex';
  /** The agent's folder, as of the last row. */
  cwd?: string;
  /** Undefined for a row of a kind that is not known. */
  read(row: Row): Happening[] | undefined;
}

export function rowIn(value: unknown): Row {
  return typeof value === 'object' && value !== null ? (value as Row) : {};
}

export function rowsIn(value: unknown): Row[] {
  return Array.isArray(value) ? value.map(rowIn) : [];
}

export function stringIn(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function countIn(value: unknown): number {
  return Number.isSafeInteger(value) ? Math.max(0, value as number) : 0;
}

/** A message's content is a text, or a list of parts. */
export function textIn(content: unknown): string {
  return (
    stringIn(content) ??
    rowsIn(content)
      .flatMap(({ text }) => stringIn(text) ?? [])
      .join('\n')
  );
}

export function parsedRow(json: string): Row | undefined {
  try {
    return rowIn(JSON.parse(json));
  } catch {
    return undefined;
  }
}

export function todosInProgress(items: unknown): Happening {
  const begun = rowsIn(items).filter(({ status }) => status === 'in_progress');
  return { type: 'todos', titles: begun.flatMap(({ content, step }) => stringIn(content ?? step) ?? []) };
}
