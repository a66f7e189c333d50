// Rule 19: comments, answers, and how they follow a revision.
import { fingerprintedText } from '../model/confirmation.ts';
import type { PlanContent } from '../model/content.ts';
import { findContent } from '../model/graph.ts';
import { Problem } from '../model/problem.ts';
import type { Comment } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import { STEP_TEXT_FIELDS, type StepContent } from '../model/step-fields.ts';
import { lettersOf } from '../text/wording.ts';
import { findStep, refuseIfClosed } from './lookup.ts';
import type { Transaction } from './transaction.ts';

export interface CommentCommand {
  type: 'comment';
  text: string;
  kind?: 'comment' | 'answer' | 'unexpected';
  step?: string;
  /** The passage that it is about, or the question that it answers. */
  quote?: string;
}

export interface SettleCommand {
  type: 'settle';
  comment: number;
  as: 'open' | 'addressed' | 'withdrawn';
}

export function addComment(tx: Transaction, { text, kind = 'comment', quote, step }: CommentCommand): void {
  const { state } = tx;
  refuseIfClosed(state);
  const question = state.content.fields.flags.find((flag) => flag.kind === 'input' && flag.text === quote);
  if (kind === 'answer' && !question) {
    throw new Problem('not_found', 'The plan has no such question. Give the text of an input flag as "quote".');
  }
  if (kind === 'unexpected' && step === undefined) {
    throw new Problem('invalid_request', 'Name the step whose result was unexpected.');
  }
  const named = step === undefined ? undefined : findStep(state, step).content;
  const about = kind === 'answer' ? findContent(state.graph, question?.step ?? '') : named;
  tx.emit('comment_added', {
    kind,
    text: text.trim(),
    ...(about && { step: about.uid, stepTitle: about.title }),
    ...(quote && { quote }),
  });
}

export function settleComment(tx: Transaction, { comment: seq, as }: SettleCommand): void {
  const { state } = tx;
  const comment = state.comments.find((other) => other.seq === seq && other.state);
  if (!comment) throw new Problem('not_found', `The plan has no comment ${seq} that can be resolved or withdrawn.`);
  if (as === 'withdrawn' && comment.author.id !== tx.context.actor.id) {
    throw new Problem('forbidden', 'Only its author can withdraw a comment. Resolve it instead.');
  }
  const becomes = as === 'open' && hasLostStep(state, comment) ? 'orphaned' : as;
  if (becomes !== comment.state) tx.emit('comments_settled', { comments: [seq], as: becomes });
}

function hasLostStep({ graph }: PlanState, { step }: Comment): boolean {
  return step !== undefined && findContent(graph, step)?.dropped !== false;
}

function wordingOf({ fields, steps }: PlanContent): string {
  const { title, goal, doneWhen, assumptions, notes, flags, risks } = fields;
  const ofSteps = steps.flatMap((step) => STEP_TEXT_FIELDS.map((field) => step[field]));
  const ofLists = [...assumptions, ...flags.map(({ text }) => text), ...risks.map((one) => one.risk + one.mitigation)];
  return lettersOf([title, goal, doneWhen, notes, ...ofLists, ...ofSteps].join(''));
}

/** Without its implied dependencies, which change when a step is only inserted before it. */
function asWritten(step: StepContent): string {
  return fingerprintedText({
    ...step,
    dependsOn: step.dependsOn.filter((uid) => !step.impliedDependsOn.includes(uid)),
  });
}

/** Runs after every command that made a revision. */
export function updateComments(tx: Transaction, before: PlanState): void {
  const { state } = tx;
  const open = state.comments.filter((comment) => comment.state === 'open');
  const quoting = open.some(({ quote, step }) => quote && !step);
  const [was = '', is = ''] = quoting ? [before.content, state.content].map(wordingOf) : [];
  const bySubmission = state.revisions.at(-1)?.edit === false;

  const fateOf = (comment: Comment): Comment['state'] => {
    const { step, quote, sentAt } = comment;
    if (hasLostStep(state, comment)) return 'orphaned';
    if (!step && quote) return was.includes(lettersOf(quote)) && !is.includes(lettersOf(quote)) ? 'orphaned' : 'open';
    // Only the plan's author can address a comment, and only one that it has been sent.
    if (!bySubmission || sentAt === undefined) return 'open';
    if (!step) return before.review?.changesRequested ? 'addressed' : 'open';
    const [old, now] = [findContent(before.graph, step), findContent(state.graph, step)];
    return old && now && asWritten(old) !== asWritten(now) ? 'addressed' : 'open';
  };
  const fates = open.map(fateOf);
  for (const as of ['addressed', 'orphaned'] as const) {
    const comments = open.filter((_, at) => fates[at] === as).map(({ seq }) => seq);
    if (comments.length > 0) tx.emit('comments_settled', { comments, as, revision: state.revision });
  }
}
