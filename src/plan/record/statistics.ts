// Across plans: how long people take to answer, and which tools' steps fail.
import { type Habits, HabitTally } from './habits.ts';
import type { Recording } from './recording.ts';
import { timelineOf, type Wait } from './timeline.ts';

/** The upper bounds of the histogram's bars; one more bar holds the rest. */
export const WAIT_BOUNDS_MS = [60_000, 300_000, 900_000, 3_600_000, 14_400_000, 86_400_000];

export interface WaitStatistics {
  count: number;
  medianMs: number | null;
  p90Ms: number | null;
  histogram: number[];
}

export interface Statistics extends Habits {
  plans: number;
  /** More plans matched than were read. */
  truncated: boolean;
  reviews: WaitStatistics;
  confirmations: WaitStatistics;
  /** Most failures first. `tool` is null for steps that name none. */
  tools: { tool: string | null; attempts: number; failures: number }[];
}

function summarise(lengths: number[]): WaitStatistics {
  const sorted = lengths.toSorted((one, other) => one - other);
  const percentile = (share: number): number | null => sorted[Math.ceil(sorted.length * share) - 1] ?? null;
  const histogram = [...WAIT_BOUNDS_MS, Infinity].map(
    (bound, bar) => sorted.filter((ms) => ms >= (WAIT_BOUNDS_MS[bar - 1] ?? 0) && ms < bound).length,
  );
  return { count: sorted.length, medianMs: percentile(0.5), p90Ms: percentile(0.9), histogram };
}

/** Counts only the waits that a person ended, and the attempts that ended. */
export class Tally {
  private plans = 0;
  private readonly waits: Partial<Record<Wait['kind'], number[]>> = { review: [], confirmation: [] };
  private readonly tools = new Map<string | null, Statistics['tools'][number]>();
  private readonly habits = new HabitTally();

  add(recording: Recording): void {
    const { waits, attempts } = timelineOf(recording);
    this.habits.add(recording);
    this.plans += 1;
    for (const { kind, start, end, endedBy } of waits) if (endedBy) this.waits[kind]?.push(end - start);
    for (const { tool, result } of attempts) {
      if (result === 'running') continue;
      const name = tool?.toLowerCase() ?? null;
      const entry = this.tools.get(name) ?? { tool, attempts: 0, failures: 0 };
      entry.attempts += 1;
      entry.failures += Number(result === 'failed');
      this.tools.set(name, entry);
    }
  }

  result(truncated: boolean): Statistics {
    const { review = [], confirmation = [] } = this.waits;
    const tools = [...this.tools.values()].sort((a, b) => b.failures - a.failures || b.attempts - a.attempts);
    return {
      plans: this.plans,
      truncated,
      reviews: summarise(review),
      confirmations: summarise(confirmation),
      tools,
      ...this.habits.result(),
    };
  }
}
