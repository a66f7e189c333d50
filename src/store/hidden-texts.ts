// Texts that a reviewer has hidden from a plan's guests. They are kept beside the log, because guests are given the log.
import { randomUUID } from 'node:crypto';
import type { HiddenText } from '../plan/api/sharing.ts';
import { Repository } from './tables.ts';

export class HiddenTexts extends Repository {
  /** Oldest first. */
  async list(plan: string): Promise<HiddenText[]> {
    const query = this.db
      .selectFrom('hidden_texts')
      .select(['id', 'text', 'hidden_by as hiddenBy', 'hidden_at as hiddenAt']);
    return query.where('plan_id', '=', plan).orderBy('hidden_at').orderBy('id').execute();
  }

  /** Hiding a text again changes nothing. */
  async add(plan: string, text: string, by: string): Promise<void> {
    await this.db
      .insertInto('hidden_texts')
      .values({ plan_id: plan, id: randomUUID(), text, hidden_by: by, hidden_at: new Date().toISOString() })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async remove(plan: string, id: string): Promise<boolean> {
    const query = this.db.deleteFrom('hidden_texts').where('plan_id', '=', plan).where('id', '=', id);
    return (await query.executeTakeFirst()).numDeletedRows > 0n;
  }
}
