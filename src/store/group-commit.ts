// Batches appends: those that arrive during one flush to disk are written together in the next.
import { type Append, writeAppends } from './append.ts';
import type { NoticeBus } from './notices.ts';
import type { Database } from './tables.ts';

interface Waiter {
  resolve: (written: boolean) => void;
  reject: (error: unknown) => void;
}

interface Queued {
  append: Append;
  waiters: Waiter[];
}

export class GroupCommit {
  private readonly db: Database;
  private readonly bus: NoticeBus | undefined;
  private queue: Queued[] = [];
  private draining: Promise<void> | undefined;

  constructor(db: Database, bus: NoticeBus | undefined) {
    this.bus = bus;
    this.db = db;
  }

  /** Resolves once the append is durable, or with false if its plan was no longer as it expected. */
  append(append: Append): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const last = this.queue.findLast((queued) => queued.append.after.id === append.after.id);
      // Related rows can refuse their append, and so are never merged with another's.
      const mayMerge = !append.alongside && !last?.append.alongside;
      if (mayMerge && last?.append.before && last.append.after === append.before?.state) {
        last.append.after = append.after;
        for (const event of append.events) last.append.events.push(event);
        last.append.sources.push(...append.sources);
        last.append.receipts.push(...append.receipts);
        last.waiters.push({ resolve, reject });
      } else {
        const copy = {
          ...append,
          events: [...append.events],
          sources: [...append.sources],
          receipts: [...append.receipts],
        };
        this.queue.push({ append: copy, waiters: [{ resolve, reject }] });
      }
      this.draining ??= this.drain();
    });
  }

  async settled(): Promise<void> {
    await this.draining;
  }

  private async drain(): Promise<void> {
    do {
      // Lets the requests that are already on the sockets join this group.
      await new Promise(setImmediate);
      const group = this.queue;
      this.queue = [];
      try {
        const written = await writeAppends(
          this.db,
          group.map(({ append }) => append),
          this.bus,
        );
        for (const { append, waiters } of group) for (const waiter of waiters) waiter.resolve(written.has(append));
      } catch (error) {
        for (const { waiters } of group) for (const waiter of waiters) waiter.reject(error);
      }
    } while (this.queue.length > 0);
    this.draining = undefined;
  }
}
