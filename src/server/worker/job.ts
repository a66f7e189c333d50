// A job is a pure function that can take seconds on a large input. Its arguments and result are copied between threads.
import { Problem, type ProblemCode } from '../../plan/model/problem.ts';

export interface Job<Args extends unknown[] = never[], Result = unknown> {
  /** The URL of the module that exports the job. */
  module: string;
  run: (...args: Args) => Result;
}

/** Export the result from `module`, where the worker thread finds it by the function's name. */
export function defineJob<Args extends unknown[], Result>(
  module: string,
  run: (...args: Args) => Result,
): Job<Args, Result> {
  return { module, run };
}

/** A copy between threads would drop a Problem's own members. */
export interface PlainProblem {
  code: ProblemCode;
  detail: string;
  extra: Record<string, unknown>;
}

export function plainProblem({ code, message, extra }: Problem): PlainProblem {
  return { code, detail: message, extra };
}

export function problemOf({ code, detail, extra }: PlainProblem): Problem {
  return new Problem(code, detail, extra);
}

export interface JobRequest {
  module: string;
  name: string;
  args: unknown[];
}

export type JobAnswer = { result: unknown } | { problem: PlainProblem };

export function lengthOfAll(texts: readonly string[]): number {
  return texts.reduce((sum, text) => sum + text.length, 0);
}
