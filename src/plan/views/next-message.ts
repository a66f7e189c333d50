// The text that lets a model go on after losing its context: where it stands, what people said, what to do.
import type { Comment, Next, Step } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import { clipped, counted, sentence, stepsNamed } from '../text/wording.ts';

type Answer = Omit<Next, 'message'>;

const MOST_STEPS = 12;
const SECTION_CHARACTERS = 40_000;

const COMMENT_LABELS: Record<Comment['kind'], string> = {
  approve: 'Note with the approval',
  request_changes: 'Changes requested',
  reject: 'Rejected',
  confirm: 'Note with the confirmation',
  decline: 'Declined',
  fail: 'Marked failed',
  skip: 'Skipped',
  pause: 'Paused',
  resume: 'Resumed',
  cancel: 'Cancelled',
  retry: 'Sent back for a retry',
  send_back: 'The reviewer checked your work, and sent it back',
  undo: 'Undo',
  hand_back: 'Handed back to you',
  comment: 'Comment',
  answer: 'Answer',
  unexpected: 'Unexpected result; check the steps after it, and revise only if they are affected',
  reply: 'Answer to your question',
};

export function commentLine({ kind, step, stepTitle, quote, text }: Comment): string {
  const about = step ? ` (step ${step})` : stepTitle ? ` (on the removed step "${stepTitle}")` : '';
  const passage = quote ? ` ${kind === 'answer' ? 'to' : 'on'} "${clipped(quote, 300)}"` : '';
  return `${COMMENT_LABELS[kind]}${about}${passage}: ${text}`;
}

/** What reviewers changed since the agent last sent the plan. */
export function reviewerChanges({ revisions }: PlanState): string[] {
  return revisions.slice(revisions.findLastIndex(({ edit }) => !edit) + 1).flatMap(({ changes }) => changes);
}

export function nextMessage(state: PlanState, answer: Answer): string {
  const { title, goal, doneWhen } = state.content.fields;
  const { completed, total, cancelled, replaced } = state.progress;
  const original = state.originalGoal;
  const position = [
    `Plan "${title}" (${state.id}), revision ${state.revision}: ${completed} of ${counted(total - cancelled - replaced, 'step')} done.`,
    goal && `Goal: ${goal}`,
    original && original.goal !== goal && `Original goal (until revision ${original.revision}): ${original.goal}`,
    doneWhen && `Done when: ${doneWhen}`,
  ];
  return [
    position.filter(Boolean).join('\n'),
    section(
      'The reviewer edited the plan. Follow it as it now stands:',
      fitted(reviewerChanges(state), 'read the plan'),
    ),
    section(
      'From the reviewer:',
      fitted(
        mostUrgentFirst(answer.comments).map(commentLine),
        `they are under "comments" in: planhold next ${state.id} --json`,
      ),
    ),
    section('Errors:', capped(answer.errors.map(({ message, remedy }) => `${message} ${remedy ?? ''}`.trim()))),
    section('Failed:', capped(answer.failed.map((step) => `${heading(step)}: ${step.failure}`))),
    section('Running:', capped(answer.running.map(heading))),
    section('Ready:', capped(answer.steps.map(assignment))),
    instruction(state, answer),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function section(title: string, lines: readonly string[]): string {
  return lines.length > 0 ? [title, ...lines.map((line) => `- ${line.replaceAll('\n', '\n  ')}`)].join('\n') : '';
}

/** Where not all fit, decisions come before remarks, and the newest first. */
function mostUrgentFirst(comments: readonly Comment[]): readonly Comment[] {
  if (comments.reduce((size, one) => size + commentLine(one).length, 0) <= SECTION_CHARACTERS) return comments;
  return comments.toReversed().sort((a, b) => Number(a.kind === 'comment') - Number(b.kind === 'comment'));
}

/** The first line is always given whole. */
function fitted(lines: string[], howToGetRest: string): string[] {
  let size = 0;
  const shown = lines.filter(({ length }, at) => {
    size += length;
    return at === 0 || size <= SECTION_CHARACTERS;
  });
  return shown.length < lines.length ? [...shown, `and ${lines.length - shown.length} more: ${howToGetRest}`] : lines;
}

function capped(lines: string[]): string[] {
  return lines.length > MOST_STEPS ? [...lines.slice(0, MOST_STEPS), `and ${lines.length - MOST_STEPS} more`] : lines;
}

function heading({ id, title }: Step): string {
  return `Step ${id}, ${title}`;
}

function assignment(step: Step): string {
  return [
    `${heading(step)}${step.description ? `: ${clipped(step.description, 600)}` : ''}`,
    step.tool && `Tool: ${step.tool}`,
    step.waitsFor && `First wait for: ${step.waitsFor}`,
    step.doneWhen && `Complete it with evidence that: ${step.doneWhen}`,
    step.needsConfirmation && 'Irreversible: start it with the exact action, and do nothing until the start succeeds.',
  ]
    .filter(Boolean)
    .join('\n');
}

function instruction(state: PlanState, { action, failed, errors, url }: Answer): string {
  switch (action) {
    case 'stop':
      return `The plan was ${state.imported ? 'imported as a record' : state.outcome}. Stop work on it, and tell the user.`;
    case 'done':
      return 'The plan is completed. Nothing is left to do.';
    case 'revise':
      return `Run nothing yet. Send a revised plan that ${errors.length > 0 ? 'mends the errors' : 'makes the requested changes'}.`;
    case 'run':
      return 'Start a ready step, carry it out, then complete or fail it. Then ask what is next.';
    case 'replan':
      return [
        `Re-plan ${stepsNamed(failed.map(({ id }) => id))}, and keep finished steps as they are.`,
        failed.some((step) => step.confirmations.at(-1)?.state === 'declined')
          ? 'Do not repeat what was declined:'
          : 'Either start a failed step again, or',
        `send a revision under the heading "Steps (updated)" with a new step that replaces it (${failed[0]?.id}b for ${failed[0]?.id}).`,
      ].join(' ');
    case 'wait':
      return `${waitingFor(state)} Start nothing; ask again, with wait. The reviewer's page is ${url}`;
  }
}

function waitingFor(state: PlanState): string {
  if (state.isDraft) return 'The plan is a draft that a reviewer has yet to release.';
  if (state.paused) return 'The plan is paused.';
  if (state.block) return `The plan is blocked until a reviewer lets it go on. ${sentence(state.block.reason)}`;
  if (state.review) return `Revision ${state.revision} awaits review.`;
  if (state.progress.flagged > 0) return 'A reviewer has yet to keep or fail steps that were built on a failed one.';
  return 'The remaining steps wait for those that are running.';
}
