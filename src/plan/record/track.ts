// A run's events and calls in one order, which the replay steps through.
import type { RecordedCall } from '../api/run-record.ts';
import type { EventType } from '../events/events.ts';
import type { ObservedRecord, Recording } from './recording.ts';

/** The plan after the event `seq`. With `call`, the moment of that call, which came before the next event. */
export interface Moment {
  seq: number;
  call?: number;
}

export interface Stop extends Moment {
  time: number;
}

/** Where one of these has the same time as a call, as in a transcript, the call came first. */
const FOLLOWS_CALLS = new Set<EventType>([
  'work_observed',
  'check_ran',
  'checks_outdated',
  'call_ended',
  'turn_ended',
  'run_left',
  'activity_sealed',
]);

export class Track {
  /** A position counts from 1. In a run with no calls it is the event's `seq`. */
  readonly stops: Stop[] = [];
  /** In the order in which they began. A call that waited for a yes began after later ones. */
  readonly calls: RecordedCall[] = [];
  readonly run: ObservedRecord;
  private readonly ofEvent: number[] = [];
  private readonly ofCall = new Map<number, number>();

  constructor({ events, run }: Recording) {
    this.run = run;
    const waiting = run.calls.map((call) => ({ call, time: Date.parse(call.at) })).sort((a, b) => a.time - b.time);
    let reached = -Infinity;
    const add = (moment: Moment, time: number): number => {
      // Two clocks may differ, and time must not run back.
      reached = Math.max(reached, time);
      return this.stops.push({ ...moment, time: reached });
    };
    const addCallsWhile = (seq: number, isDue: (time: number) => boolean): void => {
      for (let next = waiting[this.calls.length]; next && isDue(next.time); next = waiting[this.calls.length]) {
        this.ofCall.set(next.call.seq, add({ seq, call: next.call.seq }, next.time));
        this.calls.push(next.call);
      }
    };
    for (const { seq, type, at } of events) {
      const time = Date.parse(at);
      if (seq > 1) addCallsWhile(seq - 1, (began) => began < time || (began === time && FOLLOWS_CALLS.has(type)));
      this.ofEvent.push(add({ seq }, time));
    }
    addCallsWhile(events.length, () => true);
  }

  get eventCount(): number {
    return this.ofEvent.length;
  }

  stop(position: number): Stop {
    const stop = this.stops[position - 1];
    if (!stop) throw new RangeError(`The run has no position ${position}`);
    return stop;
  }

  /** The end, for a moment that the run does not have. */
  positionOf({ seq = 0, call = 0 }: Partial<Moment>): number {
    return this.ofCall.get(call) ?? this.ofEvent[seq - 1] ?? this.stops.length;
  }

  momentOf(call: number): Moment {
    return { seq: this.stop(this.positionOf({ call })).seq, call };
  }
}

const tracks = new WeakMap<Recording, Track>();

/** The same object until the recording grows. */
export function trackOf(recording: Recording): Track {
  const known = tracks.get(recording);
  if (known?.run === recording.run && known.eventCount === recording.events.length) return known;
  const track = new Track(recording);
  tracks.set(recording, track);
  return track;
}
