import { PlanholdError } from '../../client/errors.ts';
import { HOLD_CODES, Problem } from '../../plan/model/problem.ts';
import type { Finding, Next } from '../../plan/model/schema.ts';
import { printProgress, printResult, wantsJson } from './output.ts';

export const EXIT = { go: 0, error: 1, badInput: 2, changesRequested: 3, refused: 4, waiting: 5 } as const;

type Refusal = Pick<PlanholdError['problem'], 'status' | 'code'> & Record<string, unknown>;

const BAD_INPUT_STATUSES = new Set([400, 404, 410, 413, 422]);

export function exitForNext({ action, errors }: Next): number {
  if (action === 'run' || action === 'done') return EXIT.go;
  if (action === 'stop') return EXIT.refused;
  if (action === 'wait') return EXIT.waiting;
  return errors.length > 0 ? EXIT.badInput : EXIT.changesRequested;
}

export function exitForFindings(findings: readonly Finding[]): number {
  return findings.some(({ severity }) => severity === 'error') ? EXIT.badInput : EXIT.go;
}

function exitForRefusal({ status, code, planStatus }: Refusal): number {
  if (HOLD_CODES.has(code)) return EXIT.waiting;
  if (code === 'changes_requested') return EXIT.changesRequested;
  if (code === 'declined' || (code === 'plan_closed' && planStatus !== 'completed')) return EXIT.refused;
  return BAD_INPUT_STATUSES.has(status) || code === 'completed_step_changed' ? EXIT.badInput : EXIT.error;
}

function refusalIn(error: unknown): Refusal | undefined {
  if (error instanceof PlanholdError) return error.problem;
  return error instanceof Problem ? { ...error.extra, status: error.status, code: error.code } : undefined;
}

/** Says what went wrong, and returns the exit status for it. */
export function reportError(error: unknown): number {
  const refusal = refusalIn(error);
  const detail = error instanceof Error ? error.message : String(error);
  printProgress(`planhold: ${detail}${refusal ? ` [${refusal.code}]` : ''}`);
  if (process.env.PLANHOLD_DEBUG) console.error(error);
  if (wantsJson()) printResult({ code: 'error', ...refusal, detail }, () => '');
  return refusal ? exitForRefusal(refusal) : EXIT.error;
}
