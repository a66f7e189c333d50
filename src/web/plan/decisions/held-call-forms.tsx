import type { PlanState } from '../../../plan/model/state.ts';
import { Fact, Facts } from '../../ui/Facts.tsx';
import { Ago } from '../../ui/time.tsx';
import type { HeldCallDecision } from '../context/decision.ts';
import { CallFacts, CallText } from './CallFacts.tsx';
import { choicesFor } from './call-choices.ts';
import { type DecisionForm, NOTE } from './form.ts';

export function heldCallForm({ act, itemId }: HeldCallDecision, state: PlanState): DecisionForm {
  const call = state.heldCalls.find(({ id }) => id === itemId);
  if (act === 'answer' || !call) {
    const question = state.questions.find(({ id }) => id === itemId);
    return {
      title: `Answer ${state.agent}`,
      description: 'An answer approves and confirms nothing.',
      body: (
        <p dir="auto" className="whitespace-pre-wrap wrap-anywhere">
          {question?.text}
        </p>
      ),
      text: { label: 'Your answer', required: true },
      button: 'Send answer',
      variant: 'primary',
      send: (client, { text = '' }) => client.answer(state.id, itemId, text),
    };
  }
  const body = (
    <>
      <CallText call={call} />
      <Facts>
        <CallFacts call={call} state={state} />
        <Fact name="Tool">{call.tool}</Fact>
        <Fact name="Held because">{!call.hazards?.length && !call.guards?.length && call.reason}</Fact>
        <Fact name="Confirmed by">{call.confirmedBy[0]?.name}</Fact>
        <Fact name="Asked by">
          {state.agent} ({call.worker && `worker ${call.worker}, `}token “{call.by.name}”), <Ago at={call.since} />
        </Fact>
      </Facts>
    </>
  );
  const send: DecisionForm['send'] = (client, { text }) =>
    client.confirmCall(state.id, itemId, { decision: act, comment: text });
  if (act === 'decline') {
    const description = 'The call is refused, and the plan goes on without it.';
    const text = { label: 'Reason', required: true };
    return { title: 'Decline an unplanned call', description, body, text, button: 'Decline', variant: 'danger', send };
  }
  const description =
    'This call starts no step of the plan. Your confirmation covers exactly this call, in this folder, once.';
  return {
    title: 'Confirm an unplanned call',
    description,
    body,
    text: NOTE,
    choices: choicesFor(call, state),
    button: 'Confirm',
    variant: 'caution',
    send,
  };
}
