// Programs that send statements to a database, and where each takes them from.
import type { Call, Word } from '../core/call.ts';
import { byProgram, operandsOf, optionValues } from '../core/options.ts';

interface Client {
  /** Options whose value is a statement, and those whose value is a file of them. */
  text?: string;
  file?: string;
  /** A subcommand without which it sends none. */
  verb?: string;
  /** Statements are the operands from this one on. */
  operand?: number;
}

const CLIENTS = byProgram<Client>({
  'psql pgcli': { text: '-c --command', file: '-f --file' },
  'mysql mariadb mycli cqlsh trino presto hive beeline spark-sql': { text: '-e --execute', file: '-f' },
  'sqlite3 sqlite duckdb': { text: '-cmd', file: '-init', operand: 1 },
  'sqlcmd invoke-sqlcmd': { text: '-Q -q -query', file: '-i -inputfile' },
  'clickhouse clickhouse-client snowsql snow': { text: '-q --query', file: '-f --queries-file' },
  'mongosh mongo': { text: '--eval', file: '-f --file' },
  'cypher-shell': { operand: -1, file: '-f' },
  sqlplus: {},
  influx: { text: '-execute' },
  cockroach: { verb: 'sql', text: '-e --execute', file: '-f --file' },
  bq: { verb: 'query', operand: -1 },
  turso: { verb: 'shell', operand: 3 },
  wrangler: { verb: 'execute', text: '--command', file: '--file' },
  prisma: { verb: 'execute', file: '--file' },
  heroku: { verb: 'pg:psql', text: '-c --command', file: '-f --file' },
  'supabase wp': { verb: 'query', operand: 2 },
  'fly flyctl railway gcloud': { verb: 'connect', text: '-c --command' },
  aws: { verb: 'execute-statement', text: '--sql --statement' },
  'manage.py': { verb: 'dbshell', text: '-c' },
});

export interface SqlInput {
  texts: Word[];
  files: Word[];
}

export function sqlInputOf({ program, words, args, input }: Call): SqlInput | undefined {
  const client = CLIENTS.get(program);
  if (!client || (client.verb && !args.includes(client.verb))) return undefined;
  const given = (names?: string): Word[] => (names ? optionValues(words, names).filter(({ text }) => text !== '') : []);
  const operands = client.operand === undefined ? [] : operandsOf(words, '-cmd -init -separator').slice(client.operand);
  const texts = [...given(client.text), ...operands];
  const piped = input && !input.file && (input.text ?? { text: '', isKnown: false });
  return {
    texts: piped ? [...texts, piped] : texts,
    files: [...given(client.file), ...(input?.file ? [input.file] : [])],
  };
}
