import { randomUUID } from 'node:crypto';
import { Kysely, PostgresDialect, type PostgresPool, sql } from 'kysely';
import pg from 'pg';
import type { NoticeBus, PeerNotice, ReceivedNotice } from './notices.ts';
import { StoreError } from './store-error.ts';
import type { Database } from './tables.ts';

const CHANNEL = 'planhold';
/** A payload may have 8,000 bytes. */
const NOTICES_PER_PAYLOAD = 50;
const RECONNECT_MS = 250;
/** A periodic query detects a connection that died silently. */
const PROBE_EVERY_MS = 30_000;

const QUERY_MS = 25_000;

function settingsFor(connectionString: string, queryMs = QUERY_MS): pg.ClientConfig {
  return { connectionString, connectionTimeoutMillis: 5000, query_timeout: queryMs, keepAlive: true };
}

function failing(error: unknown): never {
  const lacksPassword = /client password must be/.test(String(error));
  throw new StoreError(lacksPassword ? new Error('it asks for a password. Set PGPASSWORD', { cause: error }) : error);
}

/** A pool whose every failure is a `StoreError`, and which never hands out a connection that has failed. */
function guardedPool(connectionString: string, queryMs: number): PostgresPool {
  const pool = new pg.Pool({ ...settingsFor(connectionString, queryMs), max: 10 });
  // An unhandled error event would end the process. The running query rejects with the same error.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const durable = new WeakSet<pg.PoolClient>();
  const connect = async (): Promise<unknown> => {
    const client = await pool.connect().catch(failing);
    let broken = false;
    const query = (text: string, values: unknown[]): Promise<unknown> =>
      client.query(text, values).catch((error) => {
        broken = true;
        failing(error);
      });
    const release = (): void => client.release(broken);
    // An answer must be durable whatever the database's default. PgBouncer refuses this as a start-up option.
    if (!durable.has(client)) {
      await query('set synchronous_commit = on', []).catch((error) => {
        release();
        throw error;
      });
      durable.add(client);
    }
    return { query, release };
  };
  return { connect, end: () => pool.end() } as PostgresPool;
}

class PostgresBus implements NoticeBus {
  private readonly server = randomUUID();
  private readonly url: string;
  private client: pg.Client | undefined;
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(url: string) {
    this.url = url;
  }

  async send(db: Database, notices: readonly PeerNotice[]): Promise<void> {
    for (let start = 0; start < notices.length; start += NOTICES_PER_PAYLOAD) {
      const payload = JSON.stringify([this.server, notices.slice(start, start + NOTICES_PER_PAYLOAD)]);
      await sql`select pg_notify(${CHANNEL}, ${payload})`.execute(db);
    }
  }

  async listen(onNotice: (notice: ReceivedNotice) => void): Promise<void> {
    const client = new pg.Client(settingsFor(this.url));
    this.client = client;
    const lost = (): void => {
      if (this.client !== client) return;
      this.disconnect();
      const again = (): Promise<void> =>
        this.listen(onNotice).then(
          () => onNotice({ kind: 'missed' }),
          () => {},
        );
      if (!this.closed) this.timer = setTimeout(again, RECONNECT_MS);
    };
    client.on('error', lost).on('end', lost);
    client.on('notification', ({ payload }) => {
      const [server, notices] = parsePayload(payload);
      if (server !== this.server) for (const notice of notices) onNotice({ ...notice, server });
    });
    try {
      await client.connect();
      await client.query(`listen ${CHANNEL}`);
    } catch (error) {
      lost();
      failing(error);
    }
    if (this.client === client) this.timer = setInterval(() => client.query('select 1').catch(lost), PROBE_EVERY_MS);
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.disconnect();
  }

  private async disconnect(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    clearTimeout(this.timer);
    await client?.end().catch(() => {});
  }
}

function parsePayload(payload = ''): [server: string, notices: PeerNotice[]] {
  try {
    const [server, notices] = JSON.parse(payload);
    return [String(server), [...notices]];
  } catch {
    return ['', []];
  }
}

export function openPostgres(url: string, queryMs = QUERY_MS): { db: Database; bus: NoticeBus } {
  const db: Database = new Kysely({ dialect: new PostgresDialect({ pool: guardedPool(url, queryMs) }) });
  return { db, bus: new PostgresBus(url) };
}
