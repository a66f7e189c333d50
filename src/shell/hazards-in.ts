import { analyse } from './analyse.ts';
import type { Hazard } from './core/analysis.ts';
import { judgeSql } from './hazards/sql.ts';

const STARTS_AS_SQL =
  /^\s*(?:--\s|(?:drop|truncate|alter|delete|update|begin|start|select|insert|create|use|set(?! [-+]))\b|db\.)/i;

/** For text that may be a shell line or SQL, as a plan quotes it. */
export function hazardsIn(text: string): Hazard[] {
  const inSql = STARTS_AS_SQL.test(text) ? judgeSql(text) : [];
  return inSql.length > 0 ? inSql.slice(0, 1) : analyse(text).hazards;
}
