// `decide` and `judge`, which move to the worker thread when they would check a large plan.
import { judge, type Ruling } from '../../gate/judge.ts';
import type { JudgeInput } from '../../gate/judgement.ts';
import type { GateEvent } from '../../plan/api/gate.ts';
import { foldAll } from '../../plan/events/fold.ts';
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import type { PlanState } from '../../plan/model/state.ts';
import type { CreateCommand } from '../../plan/rules/create.ts';
import { type Command, decide, decideCreation } from '../../plan/rules/decide.ts';
import type { CommandContext, Outcome } from '../../plan/rules/transaction.ts';
import { pauseFor } from './in-turns.ts';
import { problemOf } from './job.ts';
import { type JobRunner, LARGE_INPUT } from './job-runner.ts';
import { CREATE, DECIDE, JUDGE, type PlainOutcome } from './plan-jobs.ts';

/** These check every step again. Any other command takes about as long in a large plan as in a small one. */
const REVISING_COMMANDS: ReadonlySet<Command['type']> = new Set(['revise', 'edit', 'mark', 'pivot', 'redirect']);
const REVISING_EVENTS: ReadonlySet<GateEvent['type']> = new Set(['plan', 'todos', 'list']);
/** What checking a step costs beyond its text, in characters. */
const STEP_OVERHEAD = 100;

function sizeOf(steps: readonly { title: string; description?: string }[], notes = ''): number {
  const sizeOfStep = ({ title, description = '' }: (typeof steps)[number]): number =>
    STEP_OVERHEAD + title.length + description.length;
  return steps.reduce((sum, step) => sum + sizeOfStep(step), notes.length);
}

export const sizeOfPlan = ({ content }: PlanState): number => sizeOf(content.steps, content.fields.notes);
const sizeOfDraft = ({ steps, notes }: ParsedPlan): number => sizeOf(steps, notes);

async function outcomeOf(before: PlanState | undefined, { events, refusal }: PlainOutcome): Promise<Outcome> {
  const state = before && events.length === 0 ? before : foldAll(events, before);
  await pauseFor(sizeOfPlan(state));
  return { state, events, refusal: refusal && problemOf(refusal) };
}

export async function runCreation(jobs: JobRunner, command: CreateCommand, context: CommandContext): Promise<Outcome> {
  const size = sizeOfDraft(command.draft);
  if (size < LARGE_INPUT) return decideCreation(command, context);
  return outcomeOf(undefined, await jobs.run(size, CREATE, command, context));
}

export function runCommand(
  jobs: JobRunner,
  state: PlanState,
  command: Command,
  context: CommandContext,
): Outcome | Promise<Outcome> {
  if (!REVISING_COMMANDS.has(command.type)) return decide(state, command, context);
  const size =
    sizeOfPlan(state) + (command.type === 'revise' ? sizeOfDraft(command.draft) : JSON.stringify(command).length);
  if (size < LARGE_INPUT) return decide(state, command, context);
  return jobs.run(size, DECIDE, state, command, context).then((outcome) => outcomeOf(state, outcome));
}

function sizeOfEvent({ request: { event }, plans }: JudgeInput): number {
  if (event.type === 'prompt') return event.plan?.length ?? 0;
  // A call is only hashed and compared, and should seldom queue behind a plan.
  if (event.type === 'call') return event.action.length / 10;
  if (!REVISING_EVENTS.has(event.type)) return 0;
  const sent = event.type === 'plan' ? event.text.length : JSON.stringify(event).length;
  return [...plans.values()].reduce((sum, { state }) => sum + sizeOfPlan(state), sent);
}

export async function runJudge(jobs: JobRunner, input: JudgeInput): Promise<Ruling> {
  const size = sizeOfEvent(input);
  if (size < LARGE_INPUT) return judge(input);
  const { policyOf, urlOf, ...data } = input;
  const projects = [input.request.project ?? null, ...[...input.plans.values()].map(({ state }) => state.project)];
  const policies = new Map(projects.map((project) => [project, policyOf(project)]));
  const { verdict, writes, ...ruling } = await jobs.run(size, JUDGE, { ...data, policies, urlPrefix: urlOf('') });
  return {
    ...ruling,
    verdict: 'pass' in verdict ? verdict.pass : problemOf(verdict.refusal),
    writes: writes.map(({ id, isNew, events, text }) => {
      const before = isNew ? undefined : input.plans.get(id)?.state;
      return { before: before ?? null, state: foldAll(events, before), events, text };
    }),
  };
}
