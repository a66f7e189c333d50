import { join } from 'node:path';
import type { RecordedEvent } from '../plan/events.ts';
import type { Append, Receipt } from './append.ts';
import { Credentials } from './credentials.ts';
import { GroupCommit } from './group-commit.ts';
import { type ListPage, type ListQuery, listPlans } from './listing.ts';
import { migrate } from './migrations.ts';
import { openSqlite } from './sqlite.ts';
import type { Database } from './tables.ts';

export interface StoreLocation {
  /** The folder of the embedded database. */
  data: string;
}

export async function openStore({ data }: StoreLocation): Promise<Store> {
  const db = await openSqlite(join(data, 'planhold.db'));
  try {
    await migrate(db);
  } catch (error) {
    await db.destroy();
    throw error;
  }
  return new Store(db);
}

export class Store {
  readonly credentials: Credentials;
  private readonly db: Database;
  private readonly commits: GroupCommit;

  constructor(db: Database) {
    this.db = db;
    this.credentials = new Credentials(db);
    this.commits = new GroupCommit(db);
  }

  /** Resolves once the events are durable, or with false if another writer got there first. */
  append(append: Append): Promise<boolean> {
    return this.commits.append(append);
  }

  async events(plan: string, after: number, limit: number): Promise<RecordedEvent[]> {
    const rows = await this.db
      .selectFrom('events')
      .select(['body', 'hash'])
      .where('plan_id', '=', plan)
      .where('seq', '>', after)
      .orderBy('seq')
      .limit(limit)
      .execute();
    return rows.map(({ body, hash }) => Object.assign(JSON.parse(body), { hash }));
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
    return listPlans(this.db, query);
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

  async saveSetting(name: string, value: string): Promise<void> {
    await this.db
      .insertInto('settings')
      .values({ name, value })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
      .execute();
  }

  async close(): Promise<void> {
    await this.commits.settled();
    await this.db.destroy();
  }
}
