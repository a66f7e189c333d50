// The jobs that read and check a plan.
import { decodePlanFile, readingsOf, readPlan } from '../../formats/index.ts';
import type { ReadOptions } from '../../formats/read-plan.ts';
import { judge, type Ruling } from '../../gate/judge.ts';
import type { JudgeInput, PlanWrite } from '../../gate/judgement.ts';
import type { GatePass } from '../../plan/api/gate.ts';
import { plannedFilesOf } from '../../plan/checks/planned-files.ts';
import type { PlanEvent } from '../../plan/events/events.ts';
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { PlanState } from '../../plan/model/state.ts';
import type { Policy } from '../../plan/model/team.ts';
import type { CreateCommand } from '../../plan/rules/create.ts';
import { type Command, decide, decideCreation } from '../../plan/rules/decide.ts';
import type { CommandContext, Outcome } from '../../plan/rules/transaction.ts';
import { analyse } from '../../shell/analyse.ts';
import { sha256 } from '../../store/chain.ts';
import { defineJob, type PlainProblem, plainProblem } from './job.ts';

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

function createPlain(command: CreateCommand, context: CommandContext): PlainOutcome {
  return plainOutcome(decideCreation(command, context));
}

function decidePlain(state: PlanState, command: Command, context: CommandContext): PlainOutcome {
  return plainOutcome(decide(state, command, context));
}

export const READ_FILE = defineJob(import.meta.url, readFile);
export const READ_PLAN = defineJob(import.meta.url, readPlan);
export const LIST_READINGS = defineJob(import.meta.url, readingsOf);
export const ANALYSE = defineJob(import.meta.url, analyse);
export const JUDGE = defineJob(import.meta.url, judgePlain);
export const CREATE = defineJob(import.meta.url, createPlain);
export const DECIDE = defineJob(import.meta.url, decidePlain);
