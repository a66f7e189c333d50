// Sign-in codes, sessions and named tokens. Only hashes are kept, so a copy of the store lets nobody in.
import { randomBytes } from 'node:crypto';
import type { Actor, Role } from '../plan/model/schema.ts';
import { sha256 } from './chain.ts';
import { Repository, type Tables } from './tables.ts';

type Kind = Tables['credentials']['kind'];

export interface Credential {
  actor: Actor;
  issuer: string | null;
  /** The only project that it reaches. */
  project?: string | null;
  /** A fixed token has none. */
  expiresAt?: string;
}

const HOUR_MS = 3_600_000;
const LIFETIME_MS: Record<Kind, number> = {
  code: HOUR_MS / 4,
  session: 90 * 24 * HOUR_MS,
  token: 100 * 365 * 24 * HOUR_MS,
};

export function newSecret(kind: string): string {
  return `ph_${kind}_${randomBytes(24).toString('base64url')}`;
}

export class Credentials extends Repository {
  /** Returns the secret, which is not kept. */
  async issue(kind: Kind, { actor, issuer }: Credential, lifetimeMs: number = LIFETIME_MS[kind]): Promise<string> {
    const secret = newSecret(kind);
    const now = new Date();
    await this.db.deleteFrom('credentials').where('expires_at', '<=', now.toISOString()).execute();
    const times = { created_at: now.toISOString(), expires_at: new Date(now.getTime() + lifetimeMs).toISOString() };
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

  /** A member's current name and role override those stored with the credential. */
  async find(hash: string, kinds: readonly Kind[] = ['session', 'token']): Promise<Credential | undefined> {
    const row = await this.db
      .selectFrom('credentials')
      .leftJoin('members', 'members.id', 'credentials.actor_id')
      .selectAll('credentials')
      .select(['members.name as memberName', 'members.role as memberRole', 'project', 'revoked_at'])
      .where('hash', '=', hash)
      .executeTakeFirst();
    if (!row || !kinds.includes(row.kind) || row.revoked_at || row.expires_at <= new Date().toISOString())
      return undefined;
    const actor = { id: row.actor_id, name: row.memberName ?? row.name, role: (row.memberRole ?? row.role) as Role };
    return { actor, issuer: row.issuer, project: row.project, expiresAt: row.expires_at };
  }

  async revokeCodesOf(actor: string): Promise<void> {
    await this.db.deleteFrom('credentials').where('kind', '=', 'code').where('actor_id', '=', actor).execute();
  }

  async hasSessions(): Promise<boolean> {
    const query = this.db.selectFrom('credentials').select('hash').where('kind', '=', 'session').limit(1);
    return (await query.executeTakeFirst()) !== undefined;
  }

  /** Removes a credential and returns it. If two callers race, only one gets it. */
  async take(kind: Kind, hash: string): Promise<Credential | undefined> {
    const credential = await this.find(hash, [kind]);
    if (!credential) return undefined;
    const { numDeletedRows } = await this.db.deleteFrom('credentials').where('hash', '=', hash).executeTakeFirst();
    return numDeletedRows > 0n ? credential : undefined;
  }
}
