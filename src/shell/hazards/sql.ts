// What SQL, a MongoDB shell's line or Cypher would do.
import type { Finding } from '../core/call.ts';

interface SqlRule {
  rule: string;
  /** Tried on one statement in lower case, without its strings and brackets. The group is the target. */
  statement: RegExp;
  needsWhere?: true;
  effect: string;
  held: string;
  passes: string;
}

export const SQL_RULES: SqlRule[] = [
  {
    rule: 'sql-drop',
    statement:
      /^(?:drop (?:table|database|schema|keyspace|owned by|measurement|catalog)|create or replace (?:database|schema)) (?:if exists )?([^ ,]+)/,
    effect: 'It drops a table or database, with its data.',
    held: 'DROP TABLE IF EXISTS orders',
    passes: 'DROP INDEX orders_by_day',
  },
  {
    rule: 'sql-truncate',
    statement: /^(?:truncate|insert overwrite) (?:table |only )?([^ ,-][^ ,]*)/,
    effect: 'It empties a table.',
    held: 'TRUNCATE orders CASCADE',
    passes: "SELECT 'truncate orders'",
  },
  {
    rule: 'sql-drop-column',
    statement:
      /^alter table (?:if exists |only )?(\S+) (?:.* )?drop (?!constraint|default|not null|index|key|foreign|primary|check|identity)/,
    effect: 'It drops a column or a partition, with its data.',
    held: 'ALTER TABLE orders DROP COLUMN note',
    passes: 'ALTER TABLE orders ALTER note DROP NOT NULL',
  },
  {
    rule: 'sql-delete-all',
    statement: /^delete (?:\w+ )?from (?:only )?(\S+)/,
    needsWhere: true,
    effect: 'It deletes every row of a table.',
    held: 'DELETE FROM orders WHERE 1 = 1',
    passes: 'DELETE FROM orders WHERE id IN (SELECT id FROM old)',
  },
  {
    rule: 'sql-update-all',
    statement: /^update (?:only )?(\S+) (?:(?:as )?\w+ )?set /,
    needsWhere: true,
    effect: 'It overwrites every row of a table.',
    held: 'UPDATE accounts a SET credit = (SELECT c FROM plans WHERE id = 1)',
    passes: 'UPDATE accounts SET credit = 0 WHERE id = 4',
  },
  {
    rule: 'graph-delete-all',
    statement: /^match \(\) detach delete /,
    effect: 'It deletes the nodes of a graph.',
    held: 'MATCH (n) DETACH DELETE n',
    passes: 'MATCH (n) WHERE n.id = 4 DETACH DELETE n',
  },
];

const TOKEN = /'[^']*'?|--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|\$\$|[();]|\n {0,8}go\b|[^'();$\n/-]+|[\s\S]/gi;
const BLANKS = /\s+/g;
const NAME_QUOTES = /["`[\]]/g;
/** What may stand before the statement proper: `WITH x AS ()`, `BEGIN`, `EXPLAIN ANALYZE`. */
const LEAD_IN = /^(?:with .*?\(\) (?=delete|update)|(?:do |begin |explain analy[sz]e )+)/;
/** Conditions that every row meets: `1=1`, `true`, `id > 0`, `id is not null`, `name like '%'`. */
const ALWAYS_TRUE = /^(?:true|1|(\w+|'') ?= ?\1|(?:\w+\.)?id (?:is not null|(?:>=?|<>|!=) ?(?:0|-1))|\S+ like '%')$/;
const AFTER_CONDITION = / (?:returning|order by) .*/;

/** Each statement and each bracketed part on its own, in lower case, with empty strings and no comments. */
function statementsIn(sql: string): string[] {
  const statements: string[] = [];
  const outer: string[] = [];
  let text = '';
  for (const [token] of sql.matchAll(TOKEN)) {
    const isBreak = token === ';' || token === '$$' || (token.length > 1 && token.trim().toLowerCase() === 'go');
    if (token === '(') {
      outer.push(text);
      text = '';
    } else if (isBreak || token === ')') {
      statements.push(token === ')' ? `(${text}` : text);
      text = token === ')' ? `${outer.pop() ?? ''}()` : '';
    } else if (token.startsWith("'")) text += token === "'%'" ? token : "''";
    else text += token.startsWith('--') || token.startsWith('/*') ? ' ' : token;
  }
  return [...statements, ...outer, text]
    .map((each) => each.replace(NAME_QUOTES, '').replace(BLANKS, ' ').trim().toLowerCase())
    .filter(Boolean);
}

function isNarrowed(statement: string): boolean {
  const at = statement.search(/\bwhere\b/);
  if (at === -1) return statement.includes(' limit ');
  const condition = statement
    .slice(at + 'where'.length)
    .replace(AFTER_CONDITION, '')
    .trim();
  return !condition.split(' or ').some((choice) => choice.split(' and ').every((part) => ALWAYS_TRUE.test(part)));
}

/** `db.orders.drop()`, `db.dropDatabase()`, `db.orders.deleteMany({})`, `updateMany({}, …)`. */
const MONGO_DESTROYS =
  /\.(?:dropDatabase\(|drop\(\)|(?:deleteMany|remove)\(\s*(?:\{\s*\}\s*)?\)|updateMany\(\s*\{\s*\})/;

export function judgeSql(sql: string): Finding[] {
  if (sql.includes('db.') && MONGO_DESTROYS.test(sql))
    return [
      {
        kind: 'database',
        rule: 'collection-delete',
        target: null,
        effect: 'It deletes or overwrites a whole collection or database.',
      },
    ];
  const statements = statementsIn(sql);
  const isRolledBack =
    statements[0]?.startsWith('begin') && statements.at(-1) === 'rollback' && !statements.includes('commit');
  return statements.flatMap((whole) => {
    const text = whole.replace(/^\( ?/, '').replace(LEAD_IN, '');
    for (const { rule, statement, needsWhere, effect } of SQL_RULES) {
      const found = statement.exec(text);
      if (found && !(needsWhere && (isRolledBack || isNarrowed(text))))
        return { kind: 'database', rule, target: found[1] ?? null, effect };
    }
    return [];
  });
}

const READING_STATEMENT =
  /^(?:\(|(?:select|with|show|describe|desc|explain|table|values|use|match)\b|pragma (?:\w+_(?:info|list|check)\b|\w+_version$|journal_mode$))/;
/** psql's and SQLite's own commands that describe, such as `\dt` and `.schema`. */
const DESCRIBING_LINE =
  /^[ \t]*(?:\\(?:d\w*|l|x|conninfo|timing)|\.(?:tables|schema|indexes|headers?|mode|dump|databases|width))\b[^\n\\`;]*;?$/gm;
/** A word that writes, or a function whose name says that it does, such as `setval()` or `pg_terminate_backend()`. */
const WRITING_WORD =
  /\\|\b(?:insert|update|delete|merge|into|create|drop|alter|set|remove|call)\b|\bset\w{0,12} ?\(|(?:\b|_)(?:nextval|writefile|(?:terminate|cancel|reset|reload|drop|delete|purge|clean|refresh|create|update|exec|export|import|unlink|load|schedule)\w{0,40}) ?\(/;
const MONGO_CALL = /(\w{1,40})\s*\(/g;
const MONGO_READS =
  /^(?:find|findOne|count\w*|estimatedDocumentCount|distinct|get\w+|stats|limit|sort|skip|pretty|toArray|aggregate|print\w*|ObjectId|ISODate)$/;

export function sqlOnlyReads(sql: string): boolean {
  if (sql.includes('db.') && !sql.trimStart().toLowerCase().startsWith('select'))
    return (
      sql.trimStart().startsWith('db.') &&
      !sql.includes('$out') &&
      !sql.includes('$merge') &&
      [...sql.matchAll(MONGO_CALL)].every(([, name = '']) => MONGO_READS.test(name))
    );
  // Dialects disagree on where a string with a backslash before its quote ends.
  if (sql.trim() === '' || sql.includes("\\'")) return false;
  return statementsIn(sql.replace(DESCRIBING_LINE, ';')).every(
    (text) => READING_STATEMENT.test(text) && !WRITING_WORD.test(text.replace('show create ', '')),
  );
}
