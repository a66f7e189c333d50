// The inbox and its search. Rows are written with the events that change them.
import { sql } from 'kysely';
import { Problem } from '../plan/model/problem.ts';
import type { PlanStatus, PlanSummary } from '../plan/model/schema.ts';
import type { PlanState } from '../plan/model/state.ts';
import type { SqlDialect } from './migrations.ts';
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
  archived?: boolean;
  cursor?: string;
  limit: number;
}

export interface ListPage {
  plans: Omit<PlanSummary, 'url'>[];
  nextCursor: string | null;
}

const MAX_SEARCH_CHARACTERS = 20_000;

function normalized(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll('\0', ' ');
}

export function searchTextOf({ id, key, project, agent, content }: PlanState): string {
  const parts = [id, key, project, agent, content.fields.title, content.fields.goal];
  const text = [...parts, ...content.steps.map(({ title }) => title)].join('\n').slice(0, MAX_SEARCH_CHARACTERS);
  // Two trailing spaces let the last characters start a trigram too.
  return `${normalized(text)}  `;
}

function positionIn(cursor: string): [listedAt: string, id: string] {
  const [listedAt, id] = Buffer.from(cursor, 'base64url').toString().split(' ');
  if (listedAt && id && /^[\w:.-]+$/.test(listedAt + id)) return [listedAt, id];
  throw new Problem('invalid_request', 'The cursor is not one that this server gave. Start again without it.');
}

/** Past this many matches, reading plans in order finds a page sooner than sorting the matches would. */
const MAX_INDEXED_MATCHES = 300;

/** The ids of the plans that may match all the words. Undefined if the index finds too many. */
async function candidatesFor(db: Database, words: readonly string[]): Promise<string[] | undefined> {
  const [first] = words;
  if (first === undefined) return undefined;
  const phrases = words.filter((word) => [...word].length >= 3).map((word) => `"${word.replaceAll('"', '""')}"`);
  // The index holds trigrams, so a shorter word (as most Chinese ones are) is looked up as a prefix.
  const matches =
    phrases.length > 0
      ? sql`select rowid from search_index where search_index match ${phrases.join(' ')}`
      : sql`select distinct doc from search_terms where term >= ${first} and term <= ${`${first}\u{10ffff}\u{10ffff}`}`;
  const query = sql<{
    plan_id: string;
  }>`select plan_id from plan_search where search_id in (${matches} limit ${MAX_INDEXED_MATCHES})`;
  const { rows } = await query.execute(db);
  return rows.length < MAX_INDEXED_MATCHES ? rows.map((row) => row.plan_id) : undefined;
}

export async function listPlans(db: Database, dialect: SqlDialect, asked: ListQuery): Promise<ListPage> {
  const { q, from, to, cursor, limit, archived, ...filters } = asked;
  const words = normalized(q ?? '')
    .split(/\s+/)
    .filter(Boolean);
  const candidates = dialect === 'sqlite' ? await candidatesFor(db, words) : undefined;
  let query = db.selectFrom('plans').select(['id', 'listed_at', 'summary']);
  if (candidates) query = query.where(sql<boolean>`id in (select value from json_each(${JSON.stringify(candidates)}))`);
  // `+ 0` stops the query planner from using the index on `archived` when the ids or the key are more selective.
  const isNarrow = candidates !== undefined || filters.key !== undefined;
  query = query.where(sql.raw(isNarrow ? 'archived + 0' : 'archived'), '=', archived ? 1 : 0);
  for (const column of ['status', 'section', 'project', 'key', 'agent'] as const) {
    const value = filters[column];
    if (value !== undefined) query = query.where(column, '=', value);
  }
  if (from) query = query.where('listed_at', '>=', from);
  if (to) query = query.where('listed_at', '<', to);
  for (const word of words) {
    const pattern = `%${word.replace(/[!%_]/g, '!$&')}%`;
    const matches = sql<boolean>`exists (select 1 from plan_search where plan_id = plans.id and text like ${pattern} escape '!')`;
    query = query.where(matches);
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
  return {
    plans: rows.slice(0, limit).map(({ summary }) => JSON.parse(summary)),
    nextCursor: last ? Buffer.from(`${last.listed_at} ${last.id}`).toString('base64url') : null,
  };
}
