// Links that show one plan to someone without an account. Only a hash of each secret is kept.
import { randomUUID } from 'node:crypto';
import type { Share } from '../plan/api/sharing.ts';
import type { Actor } from '../plan/model/schema.ts';
import { sha256 } from './chain.ts';
import { newSecret } from './credentials.ts';
import { Repository } from './tables.ts';

/**
 * The table stores only the creator's name, which is not unique. So a link's id (a version 8 UUID) starts with a hash
 * of the creator's id. Older links have a random id, and are matched by name.
 */
function idPrefixOf(maker: string): string {
  const hash = sha256(maker);
  return `${hash.slice(0, 8)}-${hash.slice(8, 12)}-8`;
}

function isMadeBy(
  { id, createdBy, createdAt }: Share,
  maker: { id: string; name: string; revokedAt: string | null },
): boolean {
  const hasCreatorPrefix = id[14] === '8';
  return hasCreatorPrefix
    ? id.startsWith(idPrefixOf(maker.id))
    : createdBy === maker.name && createdAt <= (maker.revokedAt ?? '');
}

const COLUMNS = ['id', 'created_by as createdBy', 'created_at as createdAt', 'expires_at as expiresAt'] as const;

export class Shares extends Repository {
  async create(plan: string, maker: Actor, lifetimeMs: number): Promise<{ share: Share; secret: string }> {
    const id = idPrefixOf(maker.id) + randomUUID().slice(15);
    const [createdBy, secret, now] = [maker.name, newSecret('share'), Date.now()];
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
  async list(plan: string): Promise<Share[]> {
    const query = this.db.selectFrom('shares').select(COLUMNS).where('plan_id', '=', plan);
    return this.working(await query.orderBy('created_at', 'desc').execute());
  }

  /** The link with this secret, if it still works. */
  async find(secret: string): Promise<(Share & { plan: string }) | undefined> {
    const query = this.db.selectFrom('shares').select([...COLUMNS, 'plan_id as plan']);
    return (await this.working(await query.where('hash', '=', sha256(secret)).execute()))[0];
  }

  /** A link ends when it expires, or when its maker is revoked. */
  private async working<ChainLink extends Share>(links: ChainLink[]): Promise<ChainLink[]> {
    const unexpired = links.filter(({ expiresAt }) => expiresAt > new Date().toISOString());
    if (unexpired.length === 0) return [];
    const members = this.db.selectFrom('members').select(['id', 'name', 'revoked_at as revokedAt']);
    const revoked = await members.where('revoked_at', 'is not', null).execute();
    return unexpired.filter((link) => !revoked.some((member) => isMadeBy(link, member)));
  }

  async revoke(plan: string, id: string): Promise<boolean> {
    const query = this.db.deleteFrom('shares').where('plan_id', '=', plan).where('id', '=', id);
    return (await query.executeTakeFirst()).numDeletedRows > 0n;
  }
}
