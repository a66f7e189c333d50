// The pure work that can take seconds on a large input. Arguments and results are plain data, so they can cross threads.
import { decodePlanFile, readingsOf, readPlan } from '../../formats/index.ts';
import type { ReadOptions } from '../../formats/read-plan.ts';
import { judge, type Ruling } from '../../gate/judge.ts';
import type { JudgeInput, PlanWrite } from '../../gate/judgement.ts';
import type { GatePass } from '../../plan/api/gate.ts';
import { plannedFilesOf } from '../../plan/checks/planned-files.ts';
import type { PlanEvent } from '../../plan/events/events.ts';
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { Problem, type ProblemCode } from '../../plan/model/problem.ts';
import type { PlanState } from '../../plan/model/state.ts';
import type { Policy } from '../../plan/model/team.ts';
import type { CreateCommand } from '../../plan/rules/create.ts';
import { type Command, decide, decideCreation } from '../../plan/rules/decide.ts';
import type { CommandContext, Outcome } from '../../plan/rules/transaction.ts';
import { analyse } from '../../shell/analyse.ts';
import { sha256 } from '../../store/chain.ts';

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

/** Without its state: folding the events again is quicker than copying that. */
export interface PlainOutcome {
  events: PlanEvent[];
  refusal?: PlainProblem;
}

function plainOutcome({ events, refusal }: Outcome): PlainOutcome {
  return { events, refusal: refusal && plainProblem(refusal) };
}

export interface PlainJudgeInput extends Omit<JudgeInput, 'policyOf' | 'urlOf'> {
  /** By project; null for none. */
  policies: Map<string | null, Policy>;
  urlPrefix: string;
}

export interface PlainRuling extends Omit<Ruling, 'verdict' | 'writes'> {
  verdict: { pass: GatePass } | { refusal: PlainProblem };
  writes: (Pick<PlanWrite, 'events' | 'text'> & { id: string; isNew: boolean })[];
}

function judgePlain({ policies, urlPrefix, ...input }: PlainJudgeInput): PlainRuling {
  const policyOf = (project: string | null | undefined): Policy => {
    const policy = policies.get(project ?? null);
    if (!policy) throw new RangeError(`The policy of ${project} was not loaded`);
    return policy;
  };
  const { verdict, writes, ...ruling } = judge({ ...input, policyOf, urlOf: (plan) => urlPrefix + plan });
  return {
    ...ruling,
    verdict: verdict instanceof Problem ? { refusal: plainProblem(verdict) } : { pass: verdict },
    writes: writes.map(({ before, state, events, text }) => ({ id: state.id, isNew: !before, events, text })),
  };
}

export interface ReadFile {
  text: string;
  hash: string;
  draft: ParsedPlan;
  /** The files that the plan means to change. */
  paths: string[];
}

function readFile(bytes: Uint8Array, options: ReadOptions & { wantsPaths: boolean }): ReadFile {
  const text = decodePlanFile(bytes);
  const draft = readPlan(text, options);
  const paths = options.wantsPaths ? plannedFilesOf(draft).ofPlan.map(({ path }) => path) : [];
  return { text, hash: sha256(text), draft, paths };
}

export const JOBS = {
  readFile,
  readPlan,
  readingsOf,
  analyse,
  judge: judgePlain,
  create: (command: CreateCommand, context: CommandContext): PlainOutcome =>
    plainOutcome(decideCreation(command, context)),
  decide: (state: PlanState, command: Command, context: CommandContext): PlainOutcome =>
    plainOutcome(decide(state, command, context)),
};

export type Jobs = typeof JOBS;

export interface JobRequest {
  name: keyof Jobs;
  args: unknown[];
}

export type JobAnswer = { result: unknown } | { problem: PlainProblem };

export function runJob({ name, args }: JobRequest): unknown {
  return (JOBS[name] as (...args: unknown[]) => unknown)(...args);
}
