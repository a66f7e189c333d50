// Judges the statements that a command sends to a database.
import { type Call, pathOf, type Walk } from '../core/call.ts';
import { operandsOf } from '../core/options.ts';
import { isScratch } from '../core/places.ts';
import { readWord } from '../programs/project-files.ts';
import { sqlInputOf } from '../programs/sql-clients.ts';
import { judgeSql } from './sql.ts';

const MOST_STATEMENTS = 5;

function isThrowaway(walk: Walk, { program, words, scope }: Call): boolean {
  const [file] = ['sqlite3', 'sqlite', 'duckdb'].includes(program) ? operandsOf(words) : [];
  const path = file && pathOf(file, scope);
  return file?.text === ':memory:' || (path !== undefined && isScratch(walk.context, path));
}

export function judgeSqlClient(walk: Walk, call: Call): void {
  const input = sqlInputOf(call);
  if (!input || isThrowaway(walk, call)) return;
  for (const { text } of input.texts)
    for (const finding of judgeSql(text).slice(0, MOST_STATEMENTS)) walk.report(call, finding);
  for (const file of input.files) {
    const scope = { ...call.scope, script: pathOf(file, call.scope), span: call.scope.span ?? call.span };
    for (const finding of judgeSql(readWord(walk, file, call.scope) ?? '').slice(0, MOST_STATEMENTS))
      walk.report({ ...call, scope, source: finding.target ?? '' }, finding);
  }
}
