// Writes events and their related rows (plan head, receipts, texts, outbox) in one transaction.

import { sql } from 'kysely';
import type { PlanSummary } from '../plan/model/schema.ts';
import type { PlanState } from '../plan/model/state.ts';
import { searchablesOfEvent } from '../plan/views/searchable.ts';
import { summaryOf } from '../plan/views/summary.ts';
import type { ChainedEvent } from './chain.ts';
import { indexGuardedPlan } from './guarded-plans.ts';
import { searchTextOf } from './listing.ts';
import type { NoticeBus } from './notices.ts';
import { enqueue } from './outbox.ts';
import { indexRunTexts } from './run-search.ts';
import type { Database, Tables } from './tables.ts';

/** Proof that a request succeeded, kept under its idempotency key. */
export type Receipt = Tables['receipts'];

/** Writes rows that stand or fall with some events. False if another writer changed them first. */
export type RelatedWrite = (transaction: Database) => Promise<boolean>;

export interface Append {
  /** The plan as it was decided on, and its last hash. Null for a new plan. */
  before: { state: PlanState; hash: string } | null;
  after: PlanState;
  events: ChainedEvent[];
  sources: { hash: string; text: string }[];
  receipts: Receipt[];
  /** For a new plan with a key: the plan that had the key until now. */
  takesKeyFrom?: string;
  alongside?: RelatedWrite;
}

/** Well under both databases' limits on parameters. */
const ROWS_PER_INSERT = 500;

/** Writes each append whose plan still has the expected hash. Returns the ones that were written. */
export async function writeAppends(db: Database, appends: readonly Append[], bus?: NoticeBus): Promise<Set<Append>> {
  return db.transaction().execute(async (transaction) => {
    const written: Append[] = [];
    // Lock plans in the same order on every server, to avoid deadlocks.
    const ordered = appends.toSorted((one, other) => one.after.id.localeCompare(other.after.id, 'en'));
    for (const append of ordered) if (await writeHeadAndRelated(transaction, append)) written.push(append);

    const events = written.flatMap(({ after, events }) =>
      events.map(({ event, body }) => ({ plan_id: after.id, seq: event.seq, body, hash: event.hash })),
    );
    for (const rows of inBatches(events)) await transaction.insertInto('events').values(rows).execute();
    for (const rows of inBatches(written.flatMap((append) => (append.before ? append.receipts : [])))) {
      await transaction
        .insertInto('receipts')
        .values(rows)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    for (const append of written) {
      await writeTexts(transaction, append);
      await indexGuardedPlan(transaction, append.before?.state, append.after);
    }
    const runTexts = written.flatMap(({ after, events }) =>
      events.flatMap(({ event }) => searchablesOfEvent(event)).map((text) => ({ ...text, plan: after.id })),
    );
    await indexRunTexts(transaction, runTexts);
    await enqueue(transaction, written);
    await bus?.send(
      transaction,
      written.map(({ after }) => ({ kind: 'plan', plan: after.id })),
    );
    return new Set(written);
  });
}

function* inBatches<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) yield rows.slice(start, start + ROWS_PER_INSERT);
}

type ListColumns = Pick<Tables['plans'], 'status' | 'section' | 'listed_at' | 'archived'>;

function listColumnsOf({ status, section, createdAt, updatedAt }: Omit<PlanSummary, 'url'>): ListColumns {
  return { status, section, listed_at: section === 'finished' ? updatedAt : createdAt, archived: 0 };
}

async function writeHeadAndRelated(db: Database, append: Append): Promise<boolean> {
  if (!append.alongside) return writeHead(db, append);
  await sql`savepoint related`.execute(db);
  const isWritten = (await writeHead(db, append)) && (await append.alongside(db));
  if (!isWritten) await sql`rollback to savepoint related`.execute(db);
  return isWritten;
}

async function writeHead(db: Database, append: Append): Promise<boolean> {
  const { before, after, events } = append;
  const summary = summaryOf(after);
  const head = {
    seq: after.seq,
    hash: events.at(-1)?.event.hash ?? before?.hash ?? '',
    summary: JSON.stringify(summary),
  };
  if (!before) {
    if (!(await claimKeys(db, append))) return false;
    const { id, project, key, agent } = after;
    await db
      .insertInto('plans')
      .values({ id, project, key, agent, ...head, ...listColumnsOf(summary) })
      .execute();
    return true;
  }
  // Setting an indexed column rewrites its indexes even where the value is the same.
  const was = summaryOf(before.state);
  const moved = was.status !== summary.status || was.section !== summary.section;
  const result = await db
    .updateTable('plans')
    .set(moved ? { ...head, ...listColumnsOf(summary) } : head)
    .where('id', '=', after.id)
    .where('hash', '=', before.hash)
    .executeTakeFirst();
  return result.numUpdatedRows > 0n;
}

/** Claims a new plan's idempotency key and plan key. False if another writer claimed one first. */
async function claimKeys(db: Database, { after, receipts, takesKeyFrom }: Append): Promise<boolean> {
  const [receipt] = receipts;
  if (receipt) {
    const claim = db
      .insertInto('receipts')
      .values(receipt)
      .onConflict((conflict) => conflict.doNothing());
    if (!(await claim.executeTakeFirst()).numInsertedOrUpdatedRows) return false;
  }
  if (after.key === null) return true;
  const claim = await db
    .insertInto('plan_keys')
    .values({ project: after.project ?? '', key: after.key, plan_id: after.id })
    .onConflict((conflict) =>
      conflict
        .columns(['project', 'key'])
        .doUpdateSet({ plan_id: after.id })
        .where('plan_keys.plan_id', '=', takesKeyFrom ?? ''),
    )
    .executeTakeFirst();
  if (claim.numInsertedOrUpdatedRows) return true;
  if (receipt) await db.deleteFrom('receipts').where('key', '=', receipt.key).execute();
  return false;
}

async function writeTexts(db: Database, { before, after, sources }: Append): Promise<void> {
  for (const source of sources) {
    const row = { plan_id: after.id, ...source };
    await db
      .insertInto('sources')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  if (before?.state.content === after.content) return;
  const text = searchTextOf(after);
  await db
    .insertInto('plan_search')
    .values({ plan_id: after.id, text })
    .onConflict((conflict) => conflict.column('plan_id').doUpdateSet({ text }))
    .execute();
}
