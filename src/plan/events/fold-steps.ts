import { openConfirmation, validConfirmation } from '../model/confirmation.ts';
import { isOpenCall } from '../model/held-calls.ts';
import { runOf, withRun } from '../model/runs.ts';
import type { Confirmation } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import type { EventOf, EventType } from './events.ts';
import { withAnswer, withCall, withOpenCalls } from './fold-calls.ts';
import { withStatedAction } from './fold-guards.ts';

type StepEvent = EventOf<Extract<EventType, `step${string}` | `confirmation${string}` | 'report_ignored'>>;

export function foldStepEvent(state: PlanState, event: StepEvent): PlanState {
  return foldCallsOfStep(foldRun(state, event), event);
}

/** A held call that carries out a step shares that step's confirmation, and its end. */
function foldCallsOfStep(state: PlanState, event: StepEvent): PlanState {
  const { type, data } = event;
  const answered = (step: string): number | undefined =>
    state.heldCalls.findLast((call) => call.id === runOf(state, step).call && isOpenCall(call))?.id;
  // A decline follows the revocation of an earlier yes, which has lapsed the call.
  const lastUnused = (step: string): number | undefined =>
    state.heldCalls.findLast((call) => call.id === runOf(state, step).call && call.state !== 'used')?.id;
  switch (type) {
    case 'confirmation_requested': {
      const stated = withStatedAction(state, data.step, data.action);
      return data.call ? withCall(stated, event, { ...data.call, step: data.step, startsStep: true }) : stated;
    }
    case 'confirmation_given':
      return withAnswer(state, event, answered(data.step), {
        state: data.first ? 'waiting' : 'confirmed',
        comment: data.comment,
      });
    case 'confirmation_declined':
      return withAnswer(state, event, lastUnused(data.step), { state: 'declined', comment: data.comment });
    case 'confirmation_revoked':
      return withOpenCalls(state, ({ id }) => id === answered(data.step), { state: 'lapsed' });
    case 'confirmations_lapsed': {
      // The step forgets the call, so a yes to it from a page that is behind has a stale fingerprint.
      const asked = data.steps.filter((step) => runOf(state, step).call !== null);
      const blank = asked.reduce((plan, step) => withRun(plan, step, { action: null, call: null }), state);
      return withOpenCalls(blank, ({ step, startsStep }) => startsStep && asked.includes(step ?? ''), {
        state: 'lapsed',
      });
    }
    case 'step_started':
      return withOpenCalls(state, (call) => call.id === answered(data.step) && call.state === 'waiting', {
        state: 'lapsed',
      });
    case 'step_failed':
    case 'step_skipped':
      return withOpenCalls(withRun(state, data.step, { call: null }), ({ step }) => step === data.step, {
        state: 'lapsed',
      });
    default:
      return state;
  }
}

function foldRun(state: PlanState, event: StepEvent): PlanState {
  const { at, actor, seq } = event;
  switch (event.type) {
    case 'step_started': {
      const { step, attempt, action, worker, reported } = event.data;
      const wasValid = validConfirmation(runOf(state, step)) !== undefined;
      const used = endConfirmation(withoutRequest(state, step), step, { state: wasValid ? 'used' : 'lapsed' });
      return withRun({ ...used, starts: state.starts + 1 }, step, {
        status: 'in_progress',
        attempts: attempt,
        action,
        worker,
        failure: null,
        evidence: null,
        unverified: false,
        startedAt: at,
        endedAt: null,
        startReported: reported === true,
      });
    }
    case 'step_completed': {
      const { step, attempt, evidence, unverified = false } = event.data;
      return withRun(state, step, {
        status: 'completed',
        attempts: attempt,
        evidence,
        unverified,
        endedAt: at,
        endedByCall: event.data.byCall === true,
      });
    }
    case 'step_failed': {
      const { step, reason, declined = false, reported = false } = event.data;
      return withRun({ ...withoutRequest(state, step), declinePending: state.declinePending || declined }, step, {
        status: 'failed',
        failures: runOf(state, step).failures + 1,
        failure: { reason, by: actor, seq, declined, reported },
        flagged: false,
        endedAt: at,
        endedByCall: event.data.byCall === true,
      });
    }
    case 'step_skipped': {
      const { step } = event.data;
      return withRun(withoutRequest(state, step), step, { status: 'cancelled', skippedBy: actor, endedAt: at });
    }
    case 'step_reset':
      return withRun(state, event.data.step, { status: 'pending', endedAt: null });
    case 'steps_flagged':
      return event.data.steps.reduce<PlanState>((plan, step) => withRun(plan, step, { flagged: true }), {
        ...state,
        flaggedSince: at,
      });
    case 'step_assigned':
      return withRun(state, event.data.step, { worker: event.data.worker });
    case 'step_kept':
      return withRun(state, event.data.step, { flagged: false });
    case 'confirmation_requested': {
      const { step, action, worker } = event.data;
      const requests = [...withoutRequest(state, step).requests, { step, by: actor, worker, since: at }];
      return withRun({ ...state, requests }, step, { action, call: event.data.call ? seq : null });
    }
    case 'confirmation_given': {
      const { step, first, ...given } = event.data;
      const seconded = endConfirmation(state, step, { state: 'seconded' });
      const confirmation: Confirmation = { ...given, state: first ? 'awaiting_second' : 'valid', by: actor, at };
      return withConfirmation(first ? seconded : withoutRequest(seconded, step), step, confirmation);
    }
    case 'confirmation_declined': {
      const { step, ...given } = event.data;
      return withConfirmation(withoutRequest(state, step), step, { ...given, state: 'declined', by: actor, at });
    }
    case 'confirmation_revoked':
      return endConfirmation(state, event.data.step, { state: 'revoked' });
    case 'confirmations_lapsed': {
      const lapsed = { state: 'lapsed', lapsedBecause: event.data.because } as const;
      return event.data.steps.reduce((plan, step) => endConfirmation(withoutRequest(plan, step), step, lapsed), state);
    }
    case 'step_handed_back': {
      const { failure } = runOf(state, event.data.step);
      return withRun(state, event.data.step, { failure: failure && { ...failure, handedBack: true } });
    }
    case 'report_ignored':
      return state;
  }
}

function withoutRequest(state: PlanState, uid: string): PlanState {
  if (!state.requests.some(({ step }) => step === uid)) return state;
  return { ...state, requests: state.requests.filter(({ step }) => step !== uid) };
}

function withConfirmation(state: PlanState, uid: string, confirmation: Confirmation): PlanState {
  return withRun(state, uid, { confirmations: [...runOf(state, uid).confirmations, confirmation] });
}

function endConfirmation(state: PlanState, uid: string, end: Partial<Confirmation>): PlanState {
  const run = runOf(state, uid);
  const open = openConfirmation(run);
  return open ? withRun(state, uid, { confirmations: run.confirmations.with(-1, { ...open, ...end }) }) : state;
}
