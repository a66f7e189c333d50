// Named people and named tokens. A revoked one stays, because events carry its id.
import { randomBytes } from 'node:crypto';
import type { Member } from '../plan/model/team.ts';
import { Repository, type Tables } from './tables.ts';

export type NewMember = Pick<Member, 'name' | 'role' | 'kind' | 'project' | 'createdBy'> & { id?: string };

function memberIn({ created_at, created_by, revoked_at, ...row }: Tables['members']): Member {
  return { ...row, createdAt: created_at, createdBy: created_by, revokedAt: revoked_at } as Member;
}

export class MemberStore extends Repository {
  /** Adds the member, or brings the name and role of one with that id up to date. */
  async save({ id = `m${randomBytes(8).toString('hex')}`, createdBy, ...member }: NewMember): Promise<Member> {
    const { name, role } = member;
    const row = await this.db
      .insertInto('members')
      .values({ id, ...member, created_by: createdBy, created_at: new Date().toISOString(), revoked_at: null })
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ name, role }))
      .returningAll()
      .executeTakeFirstOrThrow();
    return memberIn(row);
  }

  async find(id: string): Promise<Member | undefined> {
    const row = await this.db.selectFrom('members').selectAll().where('id', '=', id).executeTakeFirst();
    return row && memberIn(row);
  }

  async list(): Promise<Member[]> {
    return (await this.db.selectFrom('members').selectAll().orderBy('created_at').orderBy('id').execute()).map(
      memberIn,
    );
  }

  /** Ends every token, link and session of theirs. */
  async revoke(id: string): Promise<void> {
    const revoked = { revoked_at: new Date().toISOString() };
    await this.db.transaction().execute(async (db) => {
      await db.updateTable('members').set(revoked).where('id', '=', id).where('revoked_at', 'is', null).execute();
      await db.deleteFrom('credentials').where('actor_id', '=', id).execute();
    });
  }
}
