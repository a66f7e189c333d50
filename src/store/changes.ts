// Each call's patches, and the requests to undo them. They are bulk, so they are kept beside the log.
import type { FilePatch, Undo } from '../plan/api/changes.ts';
import type { RelatedWrite } from './append.ts';
import { Repository } from './tables.ts';

export class ChangeStore extends Repository {
  async savePatches(plan: string, id: string, files: readonly FilePatch[]): Promise<void> {
    await this.db
      .insertInto('patches')
      .values({ plan_id: plan, id, body: JSON.stringify(files) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async patches(plan: string): Promise<Map<string, FilePatch[]>> {
    const rows = await this.db.selectFrom('patches').select(['id', 'body']).where('plan_id', '=', plan).execute();
    return new Map(rows.map(({ id, body }) => [id, JSON.parse(body)]));
  }

  /** Oldest first. */
  async undos(plan: string, state?: Undo['state']): Promise<Undo[]> {
    const rows = await this.db
      .selectFrom('undos')
      .select('body')
      .where('plan_id', '=', plan)
      .$if(state !== undefined, (query) => query.where('state', '=', state ?? ''))
      .orderBy('at')
      .execute();
    return rows.map(({ body }) => JSON.parse(body));
  }

  /** False if it has been carried out already, in which case nothing is written. */
  saveUndo(plan: string, undo: Undo): Promise<boolean> {
    return this.savingUndo(plan, undo)(this.db);
  }

  /** The same, for the transaction of some events. */
  savingUndo(plan: string, undo: Undo): RelatedWrite {
    return async (db) => {
      const row = { state: undo.state, body: JSON.stringify(undo) };
      const saved = await db
        .insertInto('undos')
        .values({ plan_id: plan, id: undo.id, at: undo.at, ...row })
        .onConflict((conflict) =>
          conflict.columns(['plan_id', 'id']).doUpdateSet(row).where('undos.state', '!=', 'done'),
        )
        .executeTakeFirst();
      return Boolean(saved.numInsertedOrUpdatedRows);
    };
  }
}
