// Rule 22: a call by an agent with no plan gets a record of its own, with that call as its one step.
import type { CallDetails } from '../plan/model/held-calls.ts';
import type { ParsedPlan } from '../plan/model/parsed-plan.ts';
import type { PlanState } from '../plan/model/state.ts';
import { refuseIfTooMany } from '../plan/rules/lookup.ts';
import { maskedLine } from '../plan/views/call-asks.ts';
import type { Judgement } from './judgement.ts';

export function makeRecord(gate: Judgement, { tool, action, reason }: CallDetails): PlanState {
  const { agent } = gate.request;
  const { conversation } = gate;
  refuseIfTooMany(gate.records.filter(({ outcome }) => !outcome).length, 'calls');
  const plan = {
    title: `Unplanned call by ${agent}`,
    goal: `${agent} has no plan, and is about to make a call that needs a confirmation. ${reason}`,
    steps: [{ id: '1', title: maskedLine(action, 80), tool, risk: reason, irreversible: true }],
  };
  const parsed: ParsedPlan = { ...plan, format: 'json', native: true, partial: false };
  const record = gate.create(JSON.stringify(plan, null, 2), { draft: parsed, loneCall: true });
  const standing = gate.records.filter(({ outcome, isWithdrawn }) => outcome !== 'completed' && !isWithdrawn);
  conversation.records = [...standing.map(({ id }) => id), record.id];
  return record;
}

/** The record ends when its call is let through, since the call's result may never be reported. */
export function finishRecord(gate: Judgement, { id }: PlanState): PlanState {
  return gate.execute(id, { type: 'complete', step: '1', evidence: 'The call was let through, once.' });
}
