// Opens the page for a person who is not looking, once for each wait.
import type { PlanState } from '../../plan/model/state.ts';
import { asksOf } from '../../plan/views/summary.ts';

/** The time that a browser may take to show the page. Waits that begin meanwhile are in its inbox. */
const OPENING_MS = 3000;
const MOST_REMEMBERED = 1000;

export class PageOpener {
  private readonly pages = new Set<object>();
  private readonly open: ((plan: string) => void) | undefined;
  private readonly seen = new Set<string>();
  private openedAt = -Infinity;

  constructor(open: ((plan: string) => void) | undefined) {
    this.open = open;
  }

  pageJoined(page: object): void {
    this.pages.add(page);
    this.openedAt = -Infinity;
  }

  pageLeft(page: object): void {
    this.pages.delete(page);
  }

  agentWaits(state: PlanState): void {
    if (!this.open) return;
    if (this.seen.size > MOST_REMEMBERED) this.seen.clear();
    const waits = asksOf(state).map(({ kind, since, step, call }) => [state.id, kind, since, step, call].join());
    const isNew = waits.some((wait) => !this.seen.has(wait));
    for (const wait of waits) this.seen.add(wait);
    if (!isNew || this.pages.size > 0 || performance.now() - this.openedAt < OPENING_MS) return;
    this.openedAt = performance.now();
    this.open(state.id);
  }
}
