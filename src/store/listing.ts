// The inbox and its search. Rows are written with the events that change them.
import { sql } from 'kysely';
import { Problem } from '../plan/model/problem.ts';
import type { PlanStatus, PlanSummary } from '../plan/model/schema.ts';
import type { PlanState } from '../plan/model/state.ts';
import type { SqlDialect } from './migrations.ts';
import { containing, indexedText, matchIn, normalized } from './run-search.ts';
import type { Database } from './tables.ts';

export interface ListQuery {
  status?: PlanStatus;
  section?: PlanSummary['section'];
  project?: string;
  key?: string;
  agent?: string;
  /** Bounds on when it was made or, once finished, when it ended. `to` is left out. */
  from?: string;
  to?: string;
  q?: string;
  /** `q` also looks in each run's commands, files, reasons, notes and messages. */
  searchesRuns?: boolean;
  archived?: boolean;
  includeArchived?: boolean;
  cursor?: string;
  limit: number;
}

export interface ListPage {
  plans: Omit<PlanSummary, 'url'>[];
  nextCursor: string | null;
}

const MAX_SEARCH_CHARACTERS = 20_000;

export function searchTextOf({ id, key, project, agent, content }: PlanState): string {
  const parts = [id, key, project, agent, content.fields.title, content.fields.goal];
  const text = [...parts, ...content.steps.map(({ title }) => title)].join('\n').slice(0, MAX_SEARCH_CHARACTERS);
  return indexedText(text);
}

function positionIn(cursor: string): [listedAt: string, id: string] {
  const [listedAt, id] = Buffer.from(cursor, 'base64url').toString().split(' ');
  if (listedAt && id && /^[\w:.-]+$/.test(listedAt + id)) return [listedAt, id];
  throw new Problem('invalid_request', 'The cursor is not one that this server gave. Start again without it.');
}

/** Past this many matches, reading plans in order finds a page sooner than sorting the matches would. */
const MAX_INDEXED_MATCHES = 300;

const MAX_INDEXED_ROWS = 5000;
const MOST_WORDS_LOOKED_UP = 4;

const PLAN_INDEX = { table: 'plan_search', index: 'search_index', terms: 'search_terms' } as const;
const RUN_INDEX = { table: 'run_search', index: 'run_index', terms: 'run_terms' } as const;
type Index = typeof PLAN_INDEX | typeof RUN_INDEX;

/** The ids of the plans that have the word. Undefined if the index finds too many. */
async function plansWith(db: Database, { table, index, terms }: Index, word: string): Promise<string[] | undefined> {
  const most = table === 'plan_search' ? MAX_INDEXED_MATCHES : MAX_INDEXED_ROWS;
  // The index holds trigrams, so a shorter word (as most Chinese ones are) is looked up as a prefix.
  const matches =
    [...word].length >= 3
      ? sql`select rowid from ${sql.table(index)} where ${sql.table(index)} match ${`"${word.replaceAll('"', '""')}"`}`
      : sql`select distinct doc from ${sql.table(terms)} where term >= ${word} and term <= ${`${word}\u{10ffff}\u{10ffff}`}`;
  const { rows } = await sql<{
    plan_id: string;
    found: number;
  }>`select plan_id, count(*) as found from ${sql.table(table)}
    where search_id in (${matches} limit ${most}) group by plan_id`.execute(db);
  const isCut = rows.reduce((sum, { found }) => sum + found, 0) >= most;
  return isCut || rows.length >= MAX_INDEXED_MATCHES ? undefined : rows.map((row) => row.plan_id);
}

/** The ids of the plans that may match all the words, by the first word that is rare enough. */
async function candidatesFor(db: Database, indexes: Index[], words: readonly string[]): Promise<string[] | undefined> {
  for (const word of words.toSorted((one, other) => other.length - one.length).slice(0, MOST_WORDS_LOOKED_UP)) {
    let ids: string[] | undefined = [];
    for (const index of indexes) {
      const more: string[] | undefined = ids && (await plansWith(db, index, word));
      ids = more && ids?.concat(more);
    }
    if (ids) return ids;
  }
  return undefined;
}

export async function listPlans(db: Database, dialect: SqlDialect, asked: ListQuery): Promise<ListPage> {
  const { q, from, to, cursor, limit, archived, includeArchived, searchesRuns, ...filters } = asked;
  const words = normalized(q ?? '')
    .split(/\s+/)
    .filter(Boolean);
  const indexes = searchesRuns ? [PLAN_INDEX, RUN_INDEX] : [PLAN_INDEX];
  const candidates = dialect === 'sqlite' ? await candidatesFor(db, indexes, words) : undefined;
  let query = db.selectFrom('plans').select(['id', 'listed_at', 'summary', 'archived']);
  if (candidates) query = query.where(sql<boolean>`id in (select value from json_each(${JSON.stringify(candidates)}))`);
  // `+ 0` stops the query planner from using the index on `archived` when the ids or the key are more selective.
  const isNarrow = candidates !== undefined || filters.key !== undefined;
  if (archived || !includeArchived)
    query = query.where(sql.raw(isNarrow ? 'archived + 0' : 'archived'), '=', archived ? 1 : 0);
  for (const column of ['status', 'section', 'project', 'key', 'agent'] as const) {
    const value = filters[column];
    if (value !== undefined) query = query.where(column, '=', value);
  }
  if (from) query = query.where('listed_at', '>=', from);
  if (to) query = query.where('listed_at', '<', to);
  for (const word of words) {
    const matches = indexes.map(
      ({ table }) =>
        sql`exists (select 1 from ${sql.table(table)} where plan_id = plans.id and text like ${containing(word)} escape '!')`,
    );
    query = query.where(sql<boolean>`(${sql.join(matches, sql` or `)})`);
  }
  if (cursor) {
    const [listedAt, id] = positionIn(cursor);
    query = query.where(sql<boolean>`(listed_at, id) < (${listedAt}, ${id})`);
  }
  const rows = await query
    .orderBy('listed_at', 'desc')
    .orderBy('id', 'desc')
    .limit(limit + 1)
    .execute();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const plans: ListPage['plans'] = [];
  for (const row of rows.slice(0, limit)) {
    const summary: Omit<PlanSummary, 'url'> = JSON.parse(row.summary);
    // A word of the title needs no line to explain it.
    const unexplained = searchesRuns ? words.filter((word) => !normalized(summary.title).includes(word)) : [];
    const match = unexplained.length > 0 ? await matchIn(db, row.id, unexplained) : undefined;
    plans.push({ ...summary, ...(row.archived === 1 && { archived: true }), ...(match && { match }) });
  }
  return {
    plans,
    nextCursor: last ? Buffer.from(`${last.listed_at} ${last.id}`).toString('base64url') : null,
  };
}
