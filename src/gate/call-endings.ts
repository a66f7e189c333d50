// Rules 22 and 27: how a held call ends, apart from a reviewer's answer.
import type { CallResult, ToolCall } from '../plan/api/gate.ts';
import { type CallOutcome, isOpenCall } from '../plan/model/held-calls.ts';
import { hashesOf } from './call-hashes.ts';
import { type FoundCall, findOwnCall, heldCallsOf } from './calls.ts';
import type { Judgement } from './judgement.ts';

function runningCalls(gate: Judgement): FoundCall[] {
  return heldCallsOf(gate).filter(
    ({ held }) => held.state === 'used' && held.outcome === null && held.callHash !== undefined,
  );
}

export function recordResult(gate: Judgement, { id, action, outcome, error }: CallResult): void {
  const found = runningCalls(gate).find(({ held }) =>
    id && held.callId ? held.callId === id : held.action === action,
  );
  if (found) gate.execute(found.state.id, { type: 'end_call', call: found.held.id, outcome, error });
}

/** For the agent's own calls. A sub-agent may be running in the background. */
export function endRunningCalls(gate: Judgement, outcome: CallOutcome): void {
  for (const { state, held } of runningCalls(gate)) {
    if (held.worker === null) gate.execute(state.id, { type: 'end_call', call: held.id, outcome });
  }
}

export function withdrawCalls(gate: Judgement, isMeant: (found: FoundCall) => boolean): void {
  for (const found of heldCallsOf(gate)) {
    if (isOpenCall(found.held) && !found.state.outcome && isMeant(found)) {
      gate.execute(found.state.id, { type: 'withdraw_call', call: found.held.id });
    }
  }
}

/** The hook that waited for this call is gone. */
export function abandonCall(gate: Judgement, call: ToolCall): void {
  const own = findOwnCall(gate, call, hashesOf(gate, call));
  withdrawCalls(gate, ({ held }) => held === own?.held);
}
