import { join } from 'node:path';
import type { RecordedEvent } from '../plan/events/events.ts';
import { ActivityStore } from './activity.ts';
import type { Append, Receipt } from './append.ts';
import { ChangeStore } from './changes.ts';
import { Conversations } from './conversations.ts';
import { Credentials } from './credentials.ts';
import { EditDrafts } from './edit-drafts.ts';
import { GroupCommit } from './group-commit.ts';
import { GuardedPlans } from './guarded-plans.ts';
import { HiddenTexts } from './hidden-texts.ts';
import { type ListPage, type ListQuery, listPlans } from './listing.ts';
import { MemberStore } from './members.ts';
import type { SqlDialect } from './migrations.ts';
import type { NoticeBus, PeerNotice, ReceivedNotice } from './notices.ts';
import { Outbox } from './outbox.ts';
import { Retention } from './retention.ts';
import { Shares } from './shares.ts';
import { openSqlite } from './sqlite.ts';
import { StoreError } from './store-error.ts';
import type { Database } from './tables.ts';
import { upgradePostgres, upgradeSqlite } from './upgrade.ts';

export const DATABASE_FILE = 'planhold.db';

export interface StoreLocation {
  /** The folder of the embedded database. */
  data: string;
  /** A PostgreSQL address, to be used in its place. */
  database?: string;
}

export async function openStore({ data, database }: StoreLocation): Promise<Store> {
  if (database === undefined) return openStoreFile(join(data, DATABASE_FILE));
  const { db, bus } = (await import('./postgres.ts')).openPostgres(database);
  return upgradeOrClose(new Store(db, bus), () => upgradePostgres(db, database));
}

export async function openStoreFile(path: string): Promise<Store> {
  const db = await openSqlite(path);
  return upgradeOrClose(new Store(db), () => upgradeSqlite(db, path));
}

async function upgradeOrClose(store: Store, upgrade: () => Promise<string | undefined>): Promise<Store> {
  try {
    store.copyBeforeMigration = await upgrade();
    return store;
  } catch (error) {
    await store.close();
    throw error instanceof StoreError
      ? new Error(`Cannot use the database: ${error.message}.`, { cause: error })
      : error;
  }
}

export class Store {
  /** For the other files of store/ only. */
  readonly db: Database;
  readonly dialect: SqlDialect;
  /** Other servers may be writing, so what was read a moment ago may be out of date. */
  readonly isShared: boolean;
  readonly credentials: Credentials;
  readonly members: MemberStore;
  readonly editDrafts: EditDrafts;
  readonly conversations: Conversations;
  readonly guardedPlans: GuardedPlans;
  readonly activity: ActivityStore;
  readonly changes: ChangeStore;
  readonly retention: Retention;
  readonly outbox: Outbox;
  readonly shares: Shares;
  readonly hiddenTexts: HiddenTexts;
  /** Where the store was copied to, if opening it migrated it. */
  copyBeforeMigration: string | undefined;
  private readonly commits: GroupCommit;
  private readonly bus: NoticeBus | undefined;
  private readonly unsent: PeerNotice[] = [];

  constructor(db: Database, bus?: NoticeBus) {
    this.db = db;
    this.bus = bus;
    this.isShared = bus !== undefined;
    this.dialect = bus ? 'postgres' : 'sqlite';
    this.credentials = new Credentials(db);
    this.conversations = new Conversations(db);
    this.activity = new ActivityStore(db);
    this.changes = new ChangeStore(db);
    this.guardedPlans = new GuardedPlans(db);
    this.members = new MemberStore(db);
    this.editDrafts = new EditDrafts(db);
    this.retention = new Retention(db);
    this.outbox = new Outbox(db);
    this.shares = new Shares(db);
    this.hiddenTexts = new HiddenTexts(db);
    this.commits = new GroupCommit(db, bus);
  }

  /** Notifies the other servers. A failure is ignored: they most likely lost the database too, and will catch up. */
  notifyPeers(notice: PeerNotice): void {
    if (!this.bus || this.unsent.push(notice) > 1) return;
    setImmediate(() => this.bus?.send(this.db, this.unsent.splice(0)).catch(() => {}));
  }

  async listen(onNotice: (notice: ReceivedNotice) => void): Promise<void> {
    await this.bus?.listen(onNotice);
  }

  /** Resolves once the events are durable, or with false if another writer got there first. */
  append(append: Append): Promise<boolean> {
    return this.commits.append(append);
  }

  async events(plan: string, after: number, limit: number): Promise<RecordedEvent[]> {
    return (await this.eventsAsJson(plan, after, limit)).map((text) => JSON.parse(text));
  }

  /** The same without parsing them: a large plan's first event is megabytes long. */
  async eventsAsJson(plan: string, after: number, limit: number): Promise<string[]> {
    const rows = await this.db
      .selectFrom('events')
      .select(['body', 'hash'])
      .where('plan_id', '=', plan)
      .where('seq', '>', after)
      .orderBy('seq')
      .limit(limit)
      .execute();
    return rows.map(({ body, hash }) => `${body.slice(0, -1)},"hash":${JSON.stringify(hash)}}`);
  }

  async lastSeq(plan: string): Promise<number | undefined> {
    return (await this.db.selectFrom('plans').select('seq').where('id', '=', plan).executeTakeFirst())?.seq;
  }

  async source(plan: string, hash: string): Promise<string | undefined> {
    const query = this.db.selectFrom('sources').select('text').where('plan_id', '=', plan).where('hash', '=', hash);
    return (await query.executeTakeFirst())?.text;
  }

  async planWithKey(project: string | undefined, key: string): Promise<string | undefined> {
    const query = this.db
      .selectFrom('plan_keys')
      .select('plan_id')
      .where('project', '=', project ?? '')
      .where('key', '=', key);
    return (await query.executeTakeFirst())?.plan_id;
  }

  receipt(key: string): Promise<Receipt | undefined> {
    return this.db.selectFrom('receipts').selectAll().where('key', '=', key).executeTakeFirst();
  }

  list(query: ListQuery): Promise<ListPage> {
    return listPlans(this.db, this.dialect, query);
  }

  async presence(plan: string): Promise<string | undefined> {
    return (await this.db.selectFrom('presence').select('body').where('plan_id', '=', plan).executeTakeFirst())?.body;
  }

  async savePresence(plan: string, body: string): Promise<void> {
    await this.db
      .insertInto('presence')
      .values({ plan_id: plan, body })
      .onConflict((conflict) => conflict.column('plan_id').doUpdateSet({ body }))
      .execute();
  }

  async setting(name: string): Promise<string | undefined> {
    return (await this.db.selectFrom('settings').select('value').where('name', '=', name).executeTakeFirst())?.value;
  }

  async settingsStartingWith(prefix: string): Promise<{ name: string; value: string }[]> {
    return this.db.selectFrom('settings').selectAll().where('name', 'like', `${prefix}%`).orderBy('name').execute();
  }

  async countByStatus(): Promise<{ status: string; count: number }[]> {
    const query = this.db.selectFrom('plans').select(({ fn }) => ['status', fn.countAll().as('count')]);
    const rows = await query.where('archived', '=', 0).groupBy('status').execute();
    return rows.map(({ status, count }) => ({ status, count: Number(count) }));
  }

  async saveSetting(name: string, value: string): Promise<void> {
    await this.db
      .insertInto('settings')
      .values({ name, value })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
      .execute();
  }

  async close(): Promise<void> {
    await this.commits.settled();
    await this.bus?.close();
    await this.db.destroy();
  }
}
