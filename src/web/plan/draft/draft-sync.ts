// Keeps a draft on the server, and in browser storage until the server has it. A reviewer's tabs share one draft.
import { newIdempotencyKey } from '../../../client/connection.ts';
import { callServer, useSession } from '../../session/session.ts';
import { readStored, storageKey, storedNames, writeStored } from '../../session/storage.ts';
import type { Draft } from './draft.ts';

const PAUSE_MS = 400;
const RETRY_MS = 3000;

/** Tells a tab's own write, whose answer was lost, from another tab's. */
interface Stamp {
  writer: string;
  count: number;
}

export interface StoredDraft {
  version: number;
  draft: unknown;
}

/** A draft that the server may not have, with the one that it had. Earlier versions stored no `base` or `stamp`. */
interface Unsent {
  actor: string | undefined;
  version: number;
  draft: Draft | null;
  base?: Draft | null;
  stamp?: Stamp;
}

interface SyncOptions {
  read(): Draft | null;
  /** Called when another tab or device has saved `draft` since this tab last had `base`. */
  onOther(draft: Draft | null, base: Draft | null): void;
  onReach(reached: boolean): void;
  /** Called when the server has everything. */
  onSaved(): void;
}

export class DraftSync {
  private readonly plan: string;
  private readonly options: SyncOptions;
  private readonly actor = useSession.getState().session?.actor.id;
  private readonly stamp: Stamp = { writer: newIdempotencyKey(), count: 0 };
  private readonly formerStamp: Stamp | undefined;
  private readonly otherTabs: BroadcastChannel;
  private readonly closed = new AbortController();
  /** The names in browser storage that this tab has taken over, and its own. */
  private readonly names: string[];
  private version: number;
  private base: Draft | null;
  private isUnsent = false;
  private timer: number | undefined;
  private queue: Promise<void> = Promise.resolve();
  /** The draft to begin with, then what further tabs left unsent. */
  readonly found: { draft: Draft | null; base?: Draft | null }[];

  constructor(plan: string, stored: StoredDraft, options: SyncOptions) {
    this.plan = plan;
    this.options = options;
    const names = storedNames(`edits:${plan}`).filter((name) => readStored<Unsent>(name)?.actor === this.actor);
    const unsent = names.flatMap((name) => readStored<Unsent>(name) ?? []);
    const [first] = unsent;
    const draft = stored.draft as Draft | null;
    this.names = [`edits:${plan}:${this.stamp.writer}`, ...names];
    this.version = (first ?? stored).version;
    this.base = first ? (first.base ?? null) : draft;
    this.formerStamp = first?.stamp;
    this.found = first ? unsent : [{ draft }];
    if (first) this.markChanged();

    this.otherTabs = new BroadcastChannel(storageKey(`edits:${plan}`));
    const listening = { signal: this.closed.signal };
    this.otherTabs.addEventListener('message', () => this.pull(), listening);
    // Another device's edits are fetched when the reviewer comes back to this one.
    addEventListener('focus', () => this.pull(), listening);
    addEventListener('pagehide', () => this.saveLocally(), listening);
  }

  markChanged(): void {
    this.isUnsent = true;
    this.stamp.count += 1;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.flush(), PAUSE_MS);
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.saveLocally();
    this.queue = this.queue.then(() => this.send());
    return this.queue;
  }

  close(): void {
    this.closed.abort();
    void this.flush().then(() => this.otherTabs.close());
  }

  private get isMine(): boolean {
    return this.actor === useSession.getState().session?.actor.id;
  }

  private pull(): void {
    this.queue = this.queue.then(async () => {
      const stored = this.isMine && (await callServer((client) => client.draft(this.plan)).catch(() => undefined));
      if (stored && stored.version !== this.version) this.receive(stored);
    });
  }

  private receive({ version, draft = null }: { version: number; draft?: unknown }): void {
    const stored = draft as (Draft & { stamp?: Stamp }) | null;
    const isOwn = [this.stamp, this.formerStamp].some(
      (own) => own && own.writer === stored?.stamp?.writer && own.count >= stored.stamp.count,
    );
    const { base } = this;
    [this.version, this.base] = [version, stored];
    if (!isOwn) this.options.onOther(stored, base);
  }

  private saveLocally(): void {
    if (!this.isUnsent) return;
    const { actor, version, base, stamp } = this;
    const [own = '', ...takenOver] = this.names;
    writeStored(own, { actor, version, base, stamp, draft: this.options.read() } satisfies Unsent);
    for (const name of takenOver) writeStored(name, null);
    this.names.length = 1;
  }

  private async send(): Promise<void> {
    while (this.isUnsent && this.isMine) {
      const draft = this.options.read();
      const stamp = { ...this.stamp };
      try {
        const answer = await callServer((client) =>
          client.saveDraft(this.plan, this.version, draft && { ...draft, stamp }),
        );
        this.options.onReach(true);
        if (answer.saved) {
          [this.version, this.base] = [answer.version, draft];
          this.isUnsent = this.stamp.count > stamp.count;
          if (!this.isUnsent) {
            for (const name of this.names) writeStored(name, null);
            this.options.onSaved();
          }
          this.otherTabs.postMessage(null);
        } else this.receive(answer);
        this.saveLocally();
      } catch {
        this.options.onReach(false);
        if (!this.closed.signal.aborted) this.timer = window.setTimeout(() => this.flush(), RETRY_MS);
        return;
      }
    }
  }
}
