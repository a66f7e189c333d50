// What the gate remembers of each of an agent's conversations, as JSON that only the gate reads.
import { Repository } from './tables.ts';

export class Conversations extends Repository {
  async find(id: string): Promise<string | undefined> {
    return (await this.db.selectFrom('agent_sessions').select('body').where('id', '=', id).executeTakeFirst())?.body;
  }

  /** False if it is no longer `before`, because another server has written it. It is deleted with `plan`. */
  async replace(id: string, before: string | undefined, body: string, plan: string | null): Promise<boolean> {
    const row = { plan_id: plan, body };
    const { numInsertedOrUpdatedRows } = await this.db
      .insertInto('agent_sessions')
      .values({ id, ...row })
      .onConflict((conflict) =>
        conflict
          .column('id')
          .doUpdateSet(row)
          .where('agent_sessions.body', '=', before ?? ''),
      )
      .executeTakeFirst();
    return Boolean(numInsertedOrUpdatedRows);
  }
}
