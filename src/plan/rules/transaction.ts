import { EVENT_VERSION, type EventData, type EventType, type PlanEvent } from '../events/events.ts';
import { fold } from '../events/fold.ts';
import type { Problem } from '../model/problem.ts';
import type { Actor } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import type { Policy } from '../model/team.ts';

/** Everything outside the plan that a rule may read. */
export interface CommandContext {
  at: string;
  actor: Actor;
  /** The server's policy combined with the project's. */
  policy?: Policy;
}

export interface Outcome {
  state: PlanState;
  events: PlanEvent[];
  /** Set for a refusal that also has events, such as a request for a confirmation. Other refusals are thrown. */
  refusal?: Problem;
}

/** Collects the events of one command, and folds each into the plan as it is emitted. */
export class Transaction implements Outcome {
  readonly events: PlanEvent[] = [];
  context: CommandContext;
  refusal?: Problem;
  private current: PlanState | null;

  constructor(state: PlanState | null, context: CommandContext) {
    this.current = state;
    this.context = context;
  }

  get state(): PlanState {
    if (!this.current) throw new RangeError('The plan has not been created');
    return this.current;
  }

  get byAgent(): boolean {
    return this.context.actor.role === 'agent';
  }

  get policy(): Policy {
    return this.context.policy ?? {};
  }

  /** Records the events that `act` emits under another actor. */
  asActor(actor: Actor, act: () => void): void {
    const { context } = this;
    this.context = { ...context, actor };
    act();
    this.context = context;
  }

  emit<Type extends EventType>(type: Type, data: EventData[Type]): void {
    const { at, actor } = this.context;
    const event = { seq: (this.current?.seq ?? 0) + 1, type, at, actor, version: EVENT_VERSION, data } as PlanEvent;
    this.current = fold(this.current, event);
    this.events.push(event);
  }
}
