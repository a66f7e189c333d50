// What servers on one database tell each other. A notice is only a hint to look at the store.

import type { Database } from './tables.ts';

export type PeerNotice =
  | { kind: 'plan' | 'presence'; plan: string }
  | { kind: 'waiting'; plan: string; count: number }
  | { kind: 'revoked'; actor?: string; session?: string; links?: true }
  | { kind: 'policy' | 'channels' };

/** `missed` means that the connection was down, so notices may have been lost. */
export type ReceivedNotice = (PeerNotice & { server: string }) | { kind: 'missed' };

export interface NoticeBus {
  /** In a transaction, the notices go out with its commit. */
  send(db: Database, notices: readonly PeerNotice[]): Promise<void>;
  listen(onNotice: (notice: ReceivedNotice) => void): Promise<void>;
  close(): Promise<void>;
}
