// Saves a draft to the server. Keeps a copy in browser storage until the server has it.
import { callServer, useSession } from '../../session/session.ts';
import { readStored, writeStored } from '../../session/storage.ts';

const PAUSE_MS = 400;
const RETRY_MS = 3000;

const unsentKey = (plan: string): string => `edits:${plan}`;

export interface StoredDraft {
  version: number;
  draft: unknown;
}

interface SyncOptions {
  read(): unknown;
  /** Called when another tab or device has saved a draft since this tab's last save. */
  onOther(draft: unknown): void;
  onReach(reached: boolean): void;
}

export class DraftSync {
  private readonly plan: string;
  private readonly terms: SyncOptions;
  private readonly actor = useSession.getState().session?.actor.id;
  private version: number;
  private isUnsent = false;
  private isClosed = false;
  private timer: number | undefined;
  private sending: Promise<void> = Promise.resolve();
  /** The draft to begin with. */
  readonly first: unknown;

  constructor(plan: string, stored: StoredDraft, terms: SyncOptions) {
    this.plan = plan;
    this.terms = terms;
    const local = readStored<StoredDraft & { actor: string }>(unsentKey(plan));
    const isOwn = local !== null && local.actor === this.actor;
    ({ version: this.version, draft: this.first } = isOwn ? local : stored);
    if (isOwn) this.markChanged();
    addEventListener('pagehide', this.saveLocally);
  }

  markChanged(): void {
    this.isUnsent = true;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.flush(), PAUSE_MS);
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.saveLocally();
    this.sending = this.sending.then(() => this.send());
    return this.sending;
  }

  close(): void {
    this.isClosed = true;
    removeEventListener('pagehide', this.saveLocally);
    void this.flush();
  }

  private readonly saveLocally = (): void => {
    if (this.isUnsent)
      writeStored(unsentKey(this.plan), { actor: this.actor, version: this.version, draft: this.terms.read() });
  };

  private async send(): Promise<void> {
    while (this.isUnsent && this.actor === useSession.getState().session?.actor.id) {
      this.isUnsent = false;
      try {
        const answer = await callServer((client) => client.saveDraft(this.plan, this.version, this.terms.read()));
        this.version = answer.version;
        this.isUnsent ||= !answer.saved;
        if (answer.draft) this.terms.onOther(answer.draft);
        if (!this.isUnsent) writeStored(unsentKey(this.plan), null);
        this.terms.onReach(true);
      } catch {
        this.isUnsent = true;
        this.terms.onReach(false);
        if (!this.isClosed) this.timer = window.setTimeout(() => this.flush(), RETRY_MS);
        return;
      }
    }
  }
}
