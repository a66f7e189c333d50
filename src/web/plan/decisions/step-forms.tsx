import type { ReactNode } from 'react';
import { contentOf, downstreamOf } from '../../../plan/model/graph.ts';
import type { HeldCall } from '../../../plan/model/held-calls.ts';
import { runOf } from '../../../plan/model/runs.ts';
import type { Step, StepStatus } from '../../../plan/model/schema.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { openDependencies } from '../../../plan/model/status.ts';
import { foresee } from '../../../plan/views/foresight.ts';
import { stepView } from '../../../plan/views/plan-view.ts';
import { Callout } from '../../ui/Callout.tsx';
import { Capped } from '../../ui/Capped.tsx';
import { ExactText } from '../../ui/ExactText.tsx';
import { Fact, Facts } from '../../ui/Facts.tsx';
import { Ago } from '../../ui/time.tsx';
import { firstConfirmer, type StepAct } from '../context/decision.ts';
import { CallFacts, CallText } from './CallFacts.tsx';
import { choicesFor } from './call-choices.ts';
import { type DecisionForm, NOTE } from './form.ts';

const NO_DEPENDENTS = 'No step waits for this one.';
const REASON = { label: 'Reason', required: true };

function stepsAfter(state: PlanState, uid: string, status: StepStatus): string[] {
  return [...downstreamOf(state.graph, [uid])].flatMap((later) => {
    const run = runOf(state, later);
    return run.status === status && !run.progress ? [later] : [];
  });
}

function listOf(state: PlanState, uids: string[]): ReactNode {
  if (uids.length === 0) return null;
  const steps = uids.map((uid) => contentOf(state.graph, uid));
  return (
    <Capped items={steps} most={3} className="space-y-0.5">
      {({ id, title, irreversible }) => (
        <>
          <span className="mr-1 font-mono text-xs text-muted">{id}</span> {title}{' '}
          {irreversible && <span className="text-caution">(irreversible)</span>}
        </>
      )}
    </Capped>
  );
}

/** The call that a hook holds for this step. */
function waitingCall(state: PlanState, uid: string): HeldCall | undefined {
  return state.heldCalls.find((call) => call.id === runOf(state, uid).call && call.state === 'waiting');
}

function whatIsConfirmed(state: PlanState, step: Step): ReactNode {
  const call = waitingCall(state, step.uid);
  const declined = step.confirmations.at(-1)?.state === 'declined' ? step.confirmations.at(-1) : undefined;
  // A record of a call with no plan has only that call, so its step says nothing more.
  const isPlanned = !state.isLoneCall;
  const request = state.requests.find((asked) => asked.step === step.uid);
  const first = firstConfirmer(state, step.uid);
  const before = openDependencies(state, step.uid);
  const after = stepsAfter(state, step.uid, 'pending');
  return (
    <>
      {declined && (
        <Callout tone="danger" still>
          {declined.by.name} declined this before{declined.comment ? `: “${declined.comment}”` : '.'}
        </Callout>
      )}
      {call ? (
        <CallText call={call} />
      ) : step.action === null ? (
        <p className="rounded-lg border border-dashed border-line-strong px-3 py-2 text-muted">
          The agent has stated no exact command. You are asked again unless a hook sees exactly a line that this step
          quotes.
        </p>
      ) : (
        <ExactText text={step.action} />
      )}
      <Facts>
        {call && <CallFacts call={call} state={state} />}
        <Fact name="What">{step.description && <span className="whitespace-pre-wrap">{step.description}</span>}</Fact>
        <Fact name="Tool">{step.tool}</Fact>
        <Fact name="Risk">{isPlanned && step.risk}</Fact>
        <Fact name="Held because">
          {isPlanned ? step.irreversibleReason : !call?.hazards?.length && !call?.guards?.length && step.risk}
        </Fact>
        <Fact name="Last failure">{!declined && step.failure}</Fact>
        <Fact name={call ? 'Not reported done' : 'Starts after'}>{listOf(state, before)}</Fact>
        <Fact name="What follows">{isPlanned && (listOf(state, after) ?? NO_DEPENDENTS)}</Fact>
        <Fact name="Confirmed by">{first && `${first.name}. The policy asks for a second reviewer.`}</Fact>
        <Fact name="Asked by">
          {request ? (
            <>
              {state.agent} ({request.worker && `worker ${request.worker}, `}token “{request.by.name}”),{' '}
              <Ago at={request.since} />
            </>
          ) : (
            'Nobody yet. You can take this back until the step starts.'
          )}
        </Fact>
      </Facts>
    </>
  );
}

function whatFailingDoes(state: PlanState, uid: string): ReactNode {
  const { heldUp, goesOn, builtOn, happened, attempted } = foresee(state, uid);
  // A hook cannot tell for certain which step an edit belongs to, so it holds none for a step's dependencies.
  const isOnlyAsked = state.enforcedBy !== null;
  return (
    <Facts>
      <Fact name={isOnlyAsked ? 'Should wait' : 'Will wait'}>
        {listOf(state, heldUp) ?? NO_DEPENDENTS}
        {isOnlyAsked && heldUp.length > 0 && (
          <p className="mt-1 text-muted">
            The agent is told so, but its edits are not held. To hold them, pause the plan first.
          </p>
        )}
      </Fact>
      <Fact name="To keep or fail">{listOf(state, builtOn)}</Fact>
      <Fact name="Goes on">{listOf(state, goesOn)}</Fact>
      <Fact name="Already done for good">{listOf(state, happened)}</Fact>
      <Fact name="Attempted">{listOf(state, attempted)}</Fact>
    </Facts>
  );
}

export function stepForm(act: StepAct, state: PlanState, uid: string): DecisionForm {
  const { id: plan, revision } = state;
  const step = stepView(state, uid);
  const subject = `step ${step.id}: ${step.title}`;
  const answer =
    (decision: 'confirm' | 'decline' | 'revoke'): DecisionForm['send'] =>
    (client, { text }) =>
      client.confirm(plan, uid, {
        fingerprint: step.fingerprint,
        decision,
        comment: text,
        revision: decision === 'revoke' ? undefined : revision,
      });

  switch (act) {
    case 'confirm':
      return {
        title: `Confirm ${subject}`,
        description: 'This cannot be undone. Your confirmation covers one attempt at exactly this.',
        body: whatIsConfirmed(state, step),
        choices: choicesFor(waitingCall(state, uid), state),
        text: NOTE,
        button: 'Confirm',
        variant: 'caution',
        send: answer(act),
      };
    case 'decline':
      return {
        title: `Decline ${subject}`,
        description: 'The step fails without running. What the agent proposes next comes back to you for review.',
        body: step.action !== null && <ExactText text={step.action} />,
        text: REASON,
        button: 'Decline',
        variant: 'danger',
        send: answer(act),
      };
    case 'revoke':
      return {
        title: `Revoke the confirmation of ${subject}`,
        description: 'The step is held again until someone confirms it.',
        button: 'Revoke',
        variant: 'primary',
        send: answer(act),
      };
    case 'fail':
      return {
        title: `Fail ${subject}`,
        description: 'The agent is told to retry or to re-plan. Other branches go on.',
        body: whatFailingDoes(state, uid),
        text: { ...REASON, placeholder: 'What went wrong?' },
        button: 'Mark failed',
        variant: 'danger',
        send: (client, { text = '' }) => client.fail(plan, uid, { reason: text, attempt: step.attempts || undefined }),
      };
    case 'pivot':
      return {
        title: `Pivot from ${subject}`,
        description: `A new step takes its place, and whatever waited for it waits for that one.${step.irreversible ? ' It is irreversible too.' : ''}`,
        name: { label: 'New step', placeholder: 'What should be done instead?' },
        text: { label: 'Description' },
        button: 'Pivot',
        variant: 'primary',
        send: (client, { name, text }) => client.pivot(plan, uid, { revision, title: name, description: text }),
      };
    case 'unexpected':
      return {
        title: `Unexpected result of ${subject}`,
        description:
          'The step stays done and nothing is held. The agent checks what follows, and re-plans only what is affected.',
        body: (
          <Facts>
            <Fact name="Evidence">{step.evidence}</Fact>
            <Fact name="What follows">{listOf(state, stepsAfter(state, uid, 'pending')) ?? NO_DEPENDENTS}</Fact>
          </Facts>
        ),
        text: { label: 'What was unexpected?', required: true },
        button: 'Tell the agent',
        variant: 'primary',
        send: (client, { text = '' }) => client.comment(plan, { kind: 'unexpected', step: uid, text }),
      };
    case 'skip':
      return {
        title: `Skip ${subject}`,
        description: `${step.isGroup ? 'What is left of this group' : 'It'} will not run, and the steps that depend on it go on without it.`,
        text: REASON,
        button: 'Skip',
        variant: 'primary',
        send: (client, { text = '' }) => client.skip(plan, uid, text),
      };
    case 'keep':
      return {
        title: `Keep ${subject}`,
        description: 'It was done after a step that has since failed. Keeping it says that its result still holds.',
        button: 'Keep',
        variant: 'primary',
        send: (client) => client.keep(plan, uid),
      };
    case 'mark':
      return {
        title: `Hold ${subject}`,
        description: 'Marked irreversible, it will not start until someone confirms exactly this step.',
        button: 'Mark irreversible',
        variant: 'primary',
        send: (client) => client.mark(plan, uid, { irreversible: true, revision }),
      };
    case 'clear':
      return {
        title: `Stop holding ${subject}`,
        description: `${step.irreversibleReason} With the mark cleared, it starts without anyone's confirmation.`,
        button: 'Clear mark',
        variant: 'caution',
        send: (client) => client.mark(plan, uid, { irreversible: false, revision }),
      };
  }
}
