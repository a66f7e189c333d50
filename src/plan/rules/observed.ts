// Rule 30: what Planhold saw is recorded as such. None of these events changes a status, a hold or a confirmation.
import type { EventBody } from '../events/events.ts';
import type { Transaction } from './transaction.ts';

type ObservedType =
  | 'turn_began'
  | 'turn_ended'
  | 'run_left'
  | 'work_observed'
  | 'activity_sealed'
  | 'check_ran'
  | 'checks_outdated'
  | 'changes_undone';
export type Observed = Extract<EventBody, { type: ObservedType }>;

export type ObserveCommand =
  | { type: 'observe'; events: Observed[] }
  | ({ type: 'move_call' } & Extract<EventBody, { type: 'call_moved' }>['data']);

export function recordObserved(tx: Transaction, command: ObserveCommand): void {
  if (command.type === 'observe') for (const { type, data } of command.events) tx.emit(type, data);
  else tx.emit('call_moved', { call: command.call, step: command.step, work: command.work });
}
