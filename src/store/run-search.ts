// The index of what happened in each run. Rows are written with the events and calls that they come from.
import { sql } from 'kysely';
import type { PlanSummary } from '../plan/model/schema.ts';
import { clipped } from '../plan/text/wording.ts';
import { type MatchKind, type Searchable, searchablesOfEvent } from '../plan/views/searchable.ts';
import type { Database } from './tables.ts';

const ROWS_AT_A_TIME = 500;
const LONGEST_MATCH = 200;
/** How much of a long line is shown before the word that was found. */
const LEAD = 40;

export function normalized(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll('\0', ' ');
}

/** Two trailing spaces let the last characters start a trigram too. */
export function indexedText(text: string): string {
  return `${normalized(text)}  `;
}

/** For `like … escape '!'`. */
export function containing(word: string): string {
  return `%${word.replace(/[!%_]/g, '!$&')}%`;
}

export async function indexRunTexts(db: Database, texts: readonly (Searchable & { plan: string })[]): Promise<void> {
  for (let from = 0; from < texts.length; from += ROWS_AT_A_TIME) {
    const rows = texts.slice(from, from + ROWS_AT_A_TIME).map(({ plan, part, kind, text }) => ({
      plan_id: plan,
      part,
      kind,
      text: indexedText(text),
      shown: text.replaceAll('\0', ' '),
    }));
    await db
      .insertInto('run_search')
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .columns(['plan_id', 'part'])
          .doUpdateSet(({ ref }) => ({ text: ref('excluded.text'), shown: ref('excluded.shown') }))
          .whereRef('run_search.text', '!=', 'excluded.text'),
      )
      .execute();
  }
}

/** For a store that was written before the index existed. */
export async function indexStoredEvents(db: Database): Promise<void> {
  for (let after = { plan_id: '', seq: 0 }; ; ) {
    const rows = await db
      .selectFrom('events')
      .select(['plan_id', 'seq', 'body'])
      .where(sql<boolean>`(plan_id, seq) > (${after.plan_id}, ${after.seq})`)
      .orderBy('plan_id')
      .orderBy('seq')
      .limit(ROWS_AT_A_TIME)
      .execute();
    const last = rows.at(-1);
    if (!last) return;
    after = last;
    await indexRunTexts(
      db,
      rows.flatMap(({ plan_id, body }) =>
        searchablesOfEvent(JSON.parse(body)).map((text) => ({ ...text, plan: plan_id })),
      ),
    );
  }
}

function lineWith(text: string, word: string): string {
  const line = (text.split('\n').find((one) => normalized(one).includes(word)) ?? text).trim();
  const start = normalized(line).indexOf(word) - LEAD;
  return clipped(start > 0 ? `…${line.slice(start).replace(/^[\udc00-\udfff]/, '')}` : line, LONGEST_MATCH);
}

/** The text of this run that has the most of the words. */
export async function matchIn(db: Database, plan: string, words: readonly string[]): Promise<PlanSummary['match']> {
  const hits = sql.join(
    words.map((word) => sql`case when text like ${containing(word)} escape '!' then 1 else 0 end`),
    sql` + `,
  );
  const row = await db
    .selectFrom('run_search')
    .select(['kind', 'text', 'shown'])
    .where('plan_id', '=', plan)
    .where(sql<boolean>`${hits} > 0`)
    .orderBy(hits, 'desc')
    .orderBy('part')
    .limit(1)
    .executeTakeFirst();
  const word = words.find((one) => row?.text.includes(one));
  return row && word ? { kind: row.kind as MatchKind, text: lineWith(row.shown, word) } : undefined;
}
