import { EVENT_VERSION, type EventData, type EventType, type PlanEvent } from '../events/events.ts';
import { fold } from '../events/fold.ts';
import type { Problem } from '../model/problem.ts';
import type { Actor } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import type { Policy } from '../model/team.ts';

/** All that a rule may know of the world beyond the plan. */
export interface Circumstances {
  at: string;
  actor: Actor;
  /** The server's and the project's together. */
  policy?: Policy;
}

export interface Outcome {
  state: PlanState;
  events: PlanEvent[];
  /** Some refusals are worth recording, such as the request for a confirmation. The others are thrown. */
  refusal?: Problem;
}

/** The events of one command so far, and the plan as they leave it. */
export class Decision implements Outcome {
  readonly events: PlanEvent[] = [];
  circumstances: Circumstances;
  refusal?: Problem;
  private current: PlanState | null;

  constructor(state: PlanState | null, circumstances: Circumstances) {
    this.current = state;
    this.circumstances = circumstances;
  }

  get state(): PlanState {
    if (!this.current) throw new RangeError('The plan has not been created');
    return this.current;
  }

  get byAgent(): boolean {
    return this.circumstances.actor.role === 'agent';
  }

  get policy(): Policy {
    return this.circumstances.policy ?? {};
  }

  /** Records what `act` emits as another's doing. */
  inTheNameOf(actor: Actor, act: () => void): void {
    const { circumstances } = this;
    this.circumstances = { ...circumstances, actor };
    act();
    this.circumstances = circumstances;
  }

  emit<Type extends EventType>(type: Type, data: EventData[Type]): void {
    const { at, actor } = this.circumstances;
    const event = { seq: (this.current?.seq ?? 0) + 1, type, at, actor, version: EVENT_VERSION, data } as PlanEvent;
    this.current = fold(this.current, event);
    this.events.push(event);
  }
}
