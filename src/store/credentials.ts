// Sign-in codes and sessions. Only hashes are kept, so a copy of the store lets nobody in.
import { randomBytes } from 'node:crypto';
import type { Actor, Role } from '../plan/schema.ts';
import { sha256 } from './chain.ts';
import type { Database, Tables } from './tables.ts';

type Row = Tables['credentials'];

export interface Credential {
  actor: Actor;
  issuer: string | null;
}

const LIFETIME_MS: Record<Row['kind'], number> = { code: 15 * 60_000, session: 90 * 24 * 3_600_000 };

export function newSecret(kind: string): string {
  return `ph_${kind}_${randomBytes(24).toString('base64url')}`;
}

function credentialIn(row: Row | undefined): Credential | undefined {
  if (!row || row.expires_at <= new Date().toISOString()) return undefined;
  return { actor: { id: row.actor_id, name: row.name, role: row.role as Role }, issuer: row.issuer };
}

export class Credentials {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Returns the secret, which is not kept. */
  async issue(kind: Row['kind'], { actor, issuer }: Credential): Promise<string> {
    const secret = newSecret(kind);
    const now = new Date();
    await this.db.deleteFrom('credentials').where('expires_at', '<=', now.toISOString()).execute();
    const times = {
      created_at: now.toISOString(),
      expires_at: new Date(now.getTime() + LIFETIME_MS[kind]).toISOString(),
    };
    const row = {
      hash: sha256(secret),
      kind,
      actor_id: actor.id,
      name: actor.name,
      role: actor.role,
      issuer,
      ...times,
    };
    await this.db.insertInto('credentials').values(row).execute();
    return secret;
  }

  async session(hash: string): Promise<Credential | undefined> {
    const query = this.db.selectFrom('credentials').selectAll().where('hash', '=', hash).where('kind', '=', 'session');
    return credentialIn(await query.executeTakeFirst());
  }

  async hasSessions(): Promise<boolean> {
    const query = this.db.selectFrom('credentials').select('hash').where('kind', '=', 'session').limit(1);
    return (await query.executeTakeFirst()) !== undefined;
  }

  /** Removes a credential and returns it. Of two callers, one gets it. */
  async take(kind: Row['kind'], hash: string): Promise<Credential | undefined> {
    const query = this.db.deleteFrom('credentials').where('hash', '=', hash).where('kind', '=', kind).returningAll();
    return credentialIn(await query.executeTakeFirst());
  }
}
