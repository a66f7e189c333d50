// Links that show one plan to someone without an account. Only a hash of each secret is kept.
import { randomUUID } from 'node:crypto';
import type { Share } from '../plan/record/masking.ts';
import { sha256 } from './chain.ts';
import { newSecret } from './credentials.ts';
import type { Database } from './tables.ts';

export class Shares {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async create(plan: string, createdBy: string, lifetimeMs: number): Promise<{ share: Share; secret: string }> {
    const [id, secret, now] = [randomUUID(), newSecret('share'), Date.now()];
    const [createdAt, expiresAt] = [new Date(now).toISOString(), new Date(now + lifetimeMs).toISOString()];
    await this.db.deleteFrom('shares').where('expires_at', '<=', createdAt).execute();
    await this.db
      .insertInto('shares')
      .values({
        id,
        plan_id: plan,
        hash: sha256(secret),
        created_by: createdBy,
        created_at: createdAt,
        expires_at: expiresAt,
      })
      .execute();
    return { share: { id, createdBy, createdAt, expiresAt }, secret };
  }

  /** Those that still work, newest first. */
  list(plan: string): Promise<Share[]> {
    return this.db
      .selectFrom('shares')
      .select(['id', 'created_by as createdBy', 'created_at as createdAt', 'expires_at as expiresAt'])
      .where('plan_id', '=', plan)
      .where('expires_at', '>', new Date().toISOString())
      .orderBy('created_at', 'desc')
      .execute();
  }

  async planOf(secret: string): Promise<string | undefined> {
    const query = this.db.selectFrom('shares').select('plan_id').where('hash', '=', sha256(secret));
    return (await query.where('expires_at', '>', new Date().toISOString()).executeTakeFirst())?.plan_id;
  }

  async revoke(plan: string, id: string): Promise<boolean> {
    const query = this.db.deleteFrom('shares').where('plan_id', '=', plan).where('id', '=', id);
    return (await query.executeTakeFirst()).numDeletedRows > 0n;
  }
}
