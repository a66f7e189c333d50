// Each event's hash covers its stored bytes and the hash before it. The chain starts at the plan's id.
import { hash } from 'node:crypto';
import type { PlanEvent, RecordedEvent } from '../plan/events/events.ts';

export interface ChainedEvent {
  event: RecordedEvent;
  body: string;
}

export function sha256(data: string | Uint8Array): string {
  return hash('sha256', data);
}

export function linkHash(previous: string, body: string): string {
  return sha256(`${previous}\n${body}`);
}

export function chain(previous: string, events: readonly PlanEvent[]): ChainedEvent[] {
  let head = previous;
  return events.map((event) => {
    const body = JSON.stringify(event);
    head = linkHash(head, body);
    return { event: { ...event, hash: head }, body };
  });
}
