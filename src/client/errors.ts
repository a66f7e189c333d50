import type { ProblemCode } from '../plan/model/problem.ts';

export interface ProblemDocument {
  status: number;
  code: ProblemCode;
  detail: string;
  [member: string]: unknown;
}

/** The server refused the call. */
export class PlanholdError extends Error {
  override readonly name = 'PlanholdError';
  readonly status: number;
  readonly code: ProblemCode;
  readonly problem: ProblemDocument;

  constructor(problem: ProblemDocument) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
    this.problem = problem;
  }
}

/** The server did not answer. The call may or may not have been recorded, so treat it as not allowed. */
export class UnreachableError extends Error {
  override readonly name = 'UnreachableError';

  constructor(url: string, cause: unknown) {
    const inner = cause instanceof Error && cause.cause instanceof Error ? cause.cause : cause;
    super(`No answer from the Planhold server at ${url} (${inner instanceof Error ? inner.message : inner}).`, {
      cause,
    });
  }
}
