import type { Kysely } from 'kysely';

export interface Tables {
  settings: { name: string; value: string };
  /** The head of each plan's log, and its inbox entry. */
  plans: {
    id: string;
    seq: number;
    hash: string;
    summary: string;
    project: string | null;
    key: string | null;
    agent: string;
    status: string;
    section: string;
    /** When it was made or, once finished, when it ended. */
    listed_at: string;
    archived: number;
  };
  /** `body` is the event's JSON, exactly as it was hashed. */
  events: { plan_id: string; seq: number; body: string; hash: string };
  sources: { plan_id: string; hash: string; text: string };
  /** The newest plan under each key. `project` is empty for none. */
  plan_keys: { project: string; key: string; plan_id: string };
  plan_search: { plan_id: string; text: string };
  /** `text` is normalized for searching, and `shown` is as it was written. */
  run_search: { plan_id: string; part: string; kind: string; text: string; shown: string };
  hidden_texts: { plan_id: string; id: string; text: string; hidden_by: string; hidden_at: string };
  receipts: { key: string; request: string; plan_id: string; seq: number; created: number; at: string };
  /** Each reviewer's unsaved edits. `body` is JSON that only the page reads. */
  edit_drafts: { plan_id: string; actor_id: string; version: number; body: string };
  agent_sessions: { id: string; plan_id: string | null; body: string };
  /** `root` is empty where the project's folder is not known, and `project` where the plan has none. */
  guarded_plans: { plan_id: string; project: string; root: string };
  /** `step` is a uid, empty for a call with no step, and null for a note. */
  activity: { plan_id: string; seq: number; step: string | null; body: string };
  run_states: { plan_id: string; version: number; last_at: string; body: string };
  /** `id` is that of a call's checkpoint. */
  patches: { plan_id: string; id: string; body: string };
  undos: { plan_id: string; id: string; at: string; state: string; body: string };
  shares: { id: string; plan_id: string; hash: string; created_by: string; created_at: string; expires_at: string };
  presence: { plan_id: string; body: string };
  /** What is left of a deleted plan: the head of its chain, and who deleted it. */
  tombstones: { id: string; seq: number; hash: string; deleted_at: string; deleted_by: string; deleted_by_id: string };
  members: {
    id: string;
    name: string;
    role: string;
    kind: string;
    project: string | null;
    created_at: string;
    created_by: string;
    revoked_at: string | null;
  };
  /** `settings` holds the bot's token as it is: the server must be able to send it. */
  channels: {
    name: string;
    settings: string;
    sent_at: string | null;
    failure: string | null;
    failed_at: string | null;
  };
  /** Times are in epoch milliseconds. `due_at` is null while there is nothing to send. */
  outbox: {
    plan_id: string;
    channel: string;
    seq: number;
    told_seq: number;
    due_at: number | null;
    leased_until: number;
    memory: string;
  };
  /** When a channel may next be called, for one chat or at all. */
  paces: { channel: string; lane: string; free_at: number };
  credentials: {
    hash: string;
    kind: 'code' | 'session' | 'token';
    actor_id: string;
    name: string;
    role: string;
    /** The hash of the token that this session was issued for. The session ends when that token does. */
    issuer: string | null;
    created_at: string;
    expires_at: string;
  };
}

export type Database = Kysely<Tables>;

/** The base of each class that reads and writes one group of tables. */
export abstract class Repository {
  protected readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }
}
