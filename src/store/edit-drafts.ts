// Each reviewer's unsaved edits to a plan. They are private, and not part of the log.
import { Repository } from './tables.ts';

export class EditDrafts extends Repository {
  async find(plan: string, actor: string): Promise<{ version: number; draft: unknown }> {
    const query = this.db.selectFrom('edit_drafts').select(['version', 'body']);
    const row = await query.where('plan_id', '=', plan).where('actor_id', '=', actor).executeTakeFirst();
    return { version: row?.version ?? 0, draft: JSON.parse(row?.body ?? 'null') };
  }

  /** False if another tab has saved since `version`. */
  async replace(plan: string, actor: string, version: number, draft: unknown): Promise<boolean> {
    const next = { version: version + 1, body: JSON.stringify(draft) };
    const written = await this.db
      .insertInto('edit_drafts')
      .values({ plan_id: plan, actor_id: actor, ...next })
      .onConflict((conflict) =>
        conflict.columns(['plan_id', 'actor_id']).doUpdateSet(next).where('edit_drafts.version', '=', version),
      )
      .executeTakeFirst();
    return Number(written.numInsertedOrUpdatedRows) > 0;
  }
}
