import type { ReactNode } from 'react';
import type { ReviewDecision } from '../../../plan/events/events.ts';
import { unansweredQuestions, unsettledComments } from '../../../plan/model/comments.ts';
import { openCount } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { counted, stepsNamed } from '../../../plan/text/wording.ts';
import { blockView } from '../../../plan/views/plan-view.ts';
import { Callout } from '../../ui/Callout.tsx';
import { Fact, Facts } from '../../ui/Facts.tsx';
import { PendingUndoWarning } from '../changes/UndoStatus.tsx';
import { RevisionChanges, unapprovedRevisions } from '../common/RevisionChanges.tsx';
import type { PlanAct } from '../context/decision.ts';
import { RunSummary } from '../run/RunSummary.tsx';
import { HookTerms, irreversibleAhead, LanguageNote } from './approval.tsx';
import { editModeFor } from './EditMode.tsx';
import { type DecisionForm, NOTE } from './form.ts';
import { holdToPlanFor } from './HoldToPlan.tsx';

function approvalTerms(state: PlanState): string {
  const held = irreversibleAhead(state);
  const start =
    state.paused || state.block ? 'The review ends, but the plan stays on hold.' : 'The agent may go ahead at once.';
  if (held.length === 0) return `${start} No step ahead is marked irreversible.`;
  return `${start} Irreversible ${stepsNamed(held.map(({ id }) => id))} will still need your confirmation.`;
}

function whatGoesAlong(state: PlanState): string {
  const [comments, questions] = [unsettledComments(state).length, unansweredQuestions(state).length];
  return [
    comments > 0 && ` The agent also gets ${counted(comments, 'open comment')}.`,
    questions > 0 && ` ${counted(questions, 'question')} ${questions === 1 ? 'has' : 'have'} no answer yet.`,
  ]
    .filter(Boolean)
    .join('');
}

function changesIn(state: PlanState): ReactNode {
  const revisions = unapprovedRevisions(state);
  if (revisions.length === 0) return null;
  return (
    <div className="rounded-lg border bg-canvas px-3 py-2.5">
      <RevisionChanges revisions={revisions} />
    </div>
  );
}

function unblockForm(state: PlanState): DecisionForm {
  const block = blockView(state);
  const byAttempts = block?.cause === 'max_attempts';
  const steps = state.maxSteps ?? state.starts;
  return {
    title: 'Lift the block',
    description: 'The agent has reached a limit and handed the plan to you. It goes on only if you let it.',
    body: block && (
      <Callout tone="danger" still>
        {block.reason}
      </Callout>
    ),
    limit: byAttempts
      ? { label: 'Attempts allowed for a step', least: state.maxAttempts, suggested: state.maxAttempts + 1 }
      : { label: 'Step starts allowed', least: steps + 1, suggested: steps + Math.max(1, openCount(state.progress)) },
    text: { ...NOTE, placeholder: 'What should it do differently?' },
    button: 'Resume',
    variant: 'primary',
    send: (client, { text, limit }) =>
      client.resume(state.id, { hold: 'block', comment: text, [byAttempts ? 'maxAttempts' : 'maxSteps']: limit }),
  };
}

export function planForm(act: PlanAct, state: PlanState): DecisionForm {
  const { id, revision } = state;
  const subject = revision === 1 ? 'this plan' : `revision ${revision}`;
  const review =
    (decision: ReviewDecision): DecisionForm['send'] =>
    (client, { text }) =>
      client.review(id, {
        revision,
        decision,
        comment: text,
        editMode: decision === 'approve' ? editModeFor(state) : undefined,
        holdToPlan: decision === 'approve' ? holdToPlanFor(state) : undefined,
      });

  switch (act) {
    case 'approve':
      return {
        title: `Approve ${subject}`,
        description: approvalTerms(state) + whatGoesAlong(state),
        body: (
          <>
            {changesIn(state)}
            <LanguageNote state={state} />
            <HookTerms state={state} />
          </>
        ),
        text: NOTE,
        button: 'Approve',
        variant: 'primary',
        send: review(act),
      };
    case 'request_changes':
      return {
        title: `Request changes to ${subject}`,
        description: `The agent sends a new revision, and no step starts meanwhile.${whatGoesAlong(state)}`,
        text: { label: 'Comment', required: unsettledComments(state).length === 0, placeholder: 'What should change?' },
        button: 'Request changes',
        variant: 'primary',
        send: review(act),
      };
    case 'redirect':
      return {
        title: 'Change direction',
        description:
          'The agent re-plans from the top, with the original goal beside the new one. Finished steps stay, and nothing starts until you approve.',
        body: (
          <Facts>
            <Fact name="Goal so far">{state.content.fields.goal}</Fact>
          </Facts>
        ),
        name: { label: 'New goal' },
        text: { label: 'What changed, and why' },
        button: 'Change the goal',
        variant: 'primary',
        send: (client, { name, text }) => client.redirect(id, { revision, goal: name, comment: text }),
      };
    case 'reject':
      return {
        title: 'Reject this plan',
        description: 'The agent is told to stop. This is final: the plan takes no further revision.',
        text: { label: 'Reason' },
        button: 'Reject',
        variant: 'danger',
        send: review(act),
      };
    case 'pause':
      return {
        title: 'Pause this plan',
        description: 'No step starts until you resume it. Steps that are running go on to their end.',
        text: NOTE,
        button: 'Pause',
        variant: 'primary',
        send: (client, { text }) => client.pause(id, text),
      };
    case 'resume':
      return {
        title: 'Resume this plan',
        description:
          state.review || state.block
            ? `The pause ends. The ${state.block ? 'block' : 'review'} still holds the plan.`
            : 'The agent may start steps again at once.',
        text: NOTE,
        button: 'Resume',
        variant: 'primary',
        send: (client, { text }) => client.resume(id, { hold: 'pause', comment: text }),
      };
    case 'accept':
      return {
        title: 'Accept this run',
        description:
          'The plan is completed. Steps that were worked on count as done, and the other open ones are cancelled as not done.',
        body: (
          <>
            <PendingUndoWarning />
            <RunSummary state={state} />
          </>
        ),
        text: { label: 'Note for the record' },
        button: 'Accept',
        variant: 'primary',
        send: (client, { text }) => client.accept(id, text),
      };
    case 'send_back':
      return {
        title: 'Send this run back',
        description: `The agent is asked to go on with the same plan.${whatGoesAlong(state)}`,
        text: {
          label: 'Comment',
          required: unsettledComments(state).length === 0,
          placeholder: 'What is missing or wrong?',
        },
        button: 'Send back',
        variant: 'primary',
        send: (client, { text }) => client.sendBack(id, text),
      };
    case 'unblock':
      return unblockForm(state);
    case 'cancel':
      return {
        title: 'Cancel this plan',
        description: 'The agent is told to stop, and no step starts again. This is final. Finished work is not undone.',
        text: { label: 'Reason' },
        button: 'Cancel plan',
        variant: 'danger',
        send: (client, { text }) => client.cancel(id, text),
      };
    case 'release':
      return {
        title: 'Release this draft',
        description: state.review
          ? 'An agent can then take it by its id. It still has to be approved before a step starts.'
          : 'An agent can then take it by its id, and start at once.',
        button: 'Release',
        variant: 'primary',
        send: (client) => client.release(id),
      };
  }
}
