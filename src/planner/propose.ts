// A proposed revision: a way on from a failure, the parts of a step, or what the comments ask for.
import { z } from 'zod';
import { readPlan } from '../formats/index.ts';
import type { Proposal, ProposalRequest } from '../plan/api/planning.ts';
import { unsettledComments } from '../plan/model/comments.ts';
import { diffContent, isEmptyDiff } from '../plan/model/diff.ts';
import { Problem } from '../plan/model/problem.ts';
import type { Comment } from '../plan/model/schema.ts';
import type { PlanState, StepState } from '../plan/model/state.ts';
import { errorsOf, isUnansweredFailure } from '../plan/model/status.ts';
import { buildRevision } from '../plan/revision/build.ts';
import { findLeaf, refuseIfClosed } from '../plan/rules/lookup.ts';
import { maskSecrets } from '../plan/text/secrets.ts';
import { clipped } from '../plan/text/wording.ts';
import { commentLine } from '../plan/views/next-message.ts';
import { stepView, withStepId } from '../plan/views/plan-view.ts';
import { readAnswer } from './answer.ts';
import { inventoryParts, PLANNER_ROLE, promptOf, STEP_EXAMPLE, stepShape, tagged } from './prompts.ts';
import { askUntilValid, faultOf, type Judgement, type ModelOptions } from './repair.ts';
import { changesSchema, revisionFile, shownDescription } from './revision-file.ts';

/** Of a longer plan, the model sees the steps nearest to those in question. */
const MOST_STEPS_SHOWN = 60;

const changesShape = z.object({
  summary: z.string(),
  goal: z.string(),
  done_when: z.string(),
  steps: z.array(stepShape),
  remove: z.array(z.string()),
});

const EDIT_RULES = [
  '"steps" holds only new and changed steps. A changed step keeps its id; a new one gets an id that the plan lacks.',
  'Only pending steps may change. "remove" has the ids of pending steps that are no longer needed.',
];

function commentsOf(state: PlanState): Comment[] {
  const asked = state.review?.changesRequested ? state.comments.filter(({ seq }) => seq === state.lastReviewSeq) : [];
  return [...asked, ...unsettledComments(state)];
}

function subjectOf(state: PlanState, { kind, step, note }: ProposalRequest): StepState | undefined {
  refuseIfClosed(state);
  if (kind === 'comments') {
    if (commentsOf(state).length > 0 || note?.trim()) return undefined;
    throw new Problem('invalid_request', 'The plan has no open comment to apply.');
  }
  const subject = findLeaf(state, step ?? '');
  const { id, uid } = subject.content;
  if (kind === 'replan' && !isUnansweredFailure(state, uid)) {
    throw new Problem('not_failed', `Step ${id} is not a failure that awaits a re-plan.`);
  }
  if (kind === 'split' && subject.run.status !== 'pending') {
    throw new Problem('already_started', `Step ${id} is not pending, so it cannot be split.`);
  }
  return subject;
}

function planText(state: PlanState, about: readonly (string | undefined)[]): string {
  const { fields, steps } = state.content;
  const positions = about.flatMap((uid) => state.graph.positionOf.get(uid ?? '') ?? []).slice(0, MOST_STEPS_SHOWN);
  const distance = (position: number): number =>
    Math.min(...(positions.length > 0 ? positions : [0]).map((other) => Math.abs(other - position)));
  const nearest = steps
    .map(({ uid }, position) => ({ uid, position, distance: distance(position) }))
    .sort((one, other) => one.distance - other.distance)
    .slice(0, MOST_STEPS_SHOWN)
    .sort((one, other) => one.position - other.position);
  const lines = nearest.map(({ uid }) => {
    const { id, title, description, dependsOn, tool, status, failure, irreversible } = stepView(state, uid);
    const why = failure ? clipped(maskSecrets(failure).text, 1000) : undefined;
    const shown = { id, status, title, description: shownDescription(description), depends_on: dependsOn.slice(0, 30) };
    return JSON.stringify({ ...shown, tool: tool ?? undefined, irreversible, failure: why });
  });
  const omitted = steps.length - lines.length;
  const head = [`Title: ${fields.title}`, `Goal: ${fields.goal}`, `Done when: ${fields.doneWhen}`];
  return [...head, ...lines, ...(omitted > 0 ? [`${omitted} more steps are not shown.`] : [])].join('\n');
}

function promptFor(state: PlanState, { kind, note }: ProposalRequest, subject: StepState | undefined): string {
  const { id, uid } = subject?.content ?? {};
  const comments = commentsOf(state).filter(({ step }) => kind === 'comments' || step === uid);
  const [order = '', ...rules] = {
    replan: [
      `Step ${id} failed. Find another way to do its job, and adjust the steps that wait for it only if they need it.`,
      `Add one new step or more in place of step ${id}. Do not repeat what failed.`,
      ...EDIT_RULES,
    ],
    split: [
      `Split step ${id} into two to six parts that together do its job, each about one tool call.`,
      '"steps" holds only the parts, numbered from 1. "depends_on" names other parts.',
    ],
    comments: [
      "Change the plan as the reviewer's comments ask, and in no other way.",
      ...EDIT_RULES,
      '"goal" and "done_when" stay "" unless a comment asks to change them.',
    ],
  }[kind];
  const said = [...comments.map((comment) => commentLine(withStepId(state, comment))), note ?? ''];
  return promptOf(
    [
      order,
      tagged('plan', planText(state, [uid, ...comments.map(({ step }) => step)])),
      tagged('reviewer', said.join('\n')),
      ...inventoryParts(state.inventory),
    ],
    `{"summary": "what you changed, in a sentence", "goal": "", "done_when": "", "steps": [${STEP_EXAMPLE}], "remove": []}`,
    [...rules, '"irreversible" is true where a step sends, publishes, pays or deletes.'],
  );
}

/** Proposes a revision without saving it. It never changes a step that has started. */
export async function proposeFor(state: PlanState, request: ProposalRequest, options: ModelOptions): Promise<Proposal> {
  const subject = subjectOf(state, request);
  const { content, inventory, revision } = state;
  const known = new Set(errorsOf(state).map(({ message }) => message));
  const judge = (answer: string): Judgement<Proposal> => {
    const changes = readAnswer(answer, changesSchema);
    const text = revisionFile(state, request.kind, subject?.content.uid, changes);
    const options = { partial: true, edit: true, seen: true, depth: content.fields.depth, inventory, policy: {} };
    const after = buildRevision(state, readPlan(text), options);
    if (isEmptyDiff(diffContent(content, after.content))) return { faults: ['The answer changes nothing.'] };
    const errors = after.findings.filter(({ severity, message }) => severity === 'error' && !known.has(message));
    if (errors.length > 0) return { faults: errors.map(faultOf) };
    return { value: { text, summary: changes.summary ?? '', revision }, faults: [] };
  };
  const prompt = promptFor(state, request, subject);
  return askUntilValid({ system: PLANNER_ROLE, prompt, shape: changesShape, judge }, options);
}
