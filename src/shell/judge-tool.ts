// An MCP tool, judged by the words of its name and by the SQL or GraphQL in its arguments.
import type { Hazard } from './core/analysis.ts';
import { DESTROYS, wordSet, wordsOfName } from './core/vocabulary.ts';
import { judgeMutation } from './hazards/http.ts';
import { judgeSql, sqlOnlyReads } from './hazards/sql.ts';

const READS = wordSet(
  'get list read search find fetch show view describe lookup retrieve inspect count grep glob explain browse diff status info stat tree snapshot screenshot whoami docs documentation logs history overview query select think sequentialthinking',
);
/** Verbs that are seldom nouns. One of them anywhere makes the tool a change. */
const CHANGES = wordSet(
  'create add set put write edit replace insert upsert modify apply remove move rename upload save send publish reset clear cancel revoke enable disable install restart stop kill approve assign mark submit sync restore execute exec click fill generate fix',
);
/** Changes where they come first, and nouns after a reading verb: `run_job`, but `get_run`. */
const CHANGES_OR_NOUNS = wordSet(
  'update run start post push commit merge deploy build comment reply refund transfer charge pay payout release close open archive trigger import export patch manage',
);
/** Well-known tools that read and have no verb that says so. */
const KNOWN_READS = wordSet('resolve_library_id browser_console_messages browser_network_requests git_log git_blame');
const JOINS = wordSet('and or then');
/** Things that are small, local or easily made again. */
const SLIGHT = wordSet(
  'label labels tag reaction draft todo breakpoint cookie cookies tab cache line lines text symbol node element shape layer observations relations filter watcher assignee reviewer drag',
);
const HOLDS_DATA = wordSet(
  'database db branch project table collection bucket volume cluster instance server repository repo user member account customer domain index data all device environment app service deployment directory key token secret',
);
const MESSAGES = wordSet(
  'email emails mail gmail sms message messages campaign broadcast newsletter invoice tweet notification draft',
);
const MONEY = wordSet('refund payout transfer charge payment funds money order transaction');
const STATEMENT_FIELDS = [
  'sql',
  'query',
  'statement',
  'statements',
  'sql_query',
  'sqlStatements',
  'cypher',
  'mutation',
];
const ACTION_FIELDS = ['action', 'operation', 'method', 'op'];
/** The first word of a statement, which tells it from the words of a search. */
const STATEMENT =
  /^\s*(?:--|\/\*|db\.|(?:select|with|insert|update|delete|drop|truncate|alter|create|begin|grant|revoke|call|merge|match|mutation|set|copy|vacuum|do)\b)/i;

function hazardOf(words: string[]): Omit<Hazard, 'target'> | undefined {
  const has = (set: Set<string> | string): boolean => {
    const wanted = typeof set === 'string' ? wordSet(set) : set;
    return words.some((word) => wanted.has(word));
  };
  const empties = has('reset remove clear flush restore revoke uninstall') && has(HOLDS_DATA);
  if (((has(DESTROYS) || empties) && !has(SLIGHT)) || (has('force') && has('push')))
    return { kind: 'tool', rule: 'tool-deletes', effect: 'By its name, the tool deletes or resets something.' };
  const paysAlone = ['refund', 'pay', 'charge', 'transfer', 'payout', 'withdraw', 'buy', 'purchase'].some((verb) =>
    words.slice(0, 2).includes(verb),
  );
  if (
    ((paysAlone || (has('create send issue make place capture confirm execute') && has(MONEY))) &&
      !has('link draft')) ||
    (has('cancel') && has('subscription order'))
  )
    return {
      kind: 'sending',
      rule: 'tool-pays',
      effect: 'By its name, the tool moves money or ends what a customer pays for.',
    };
  if (
    (has('send') && has(MESSAGES)) ||
    (has('post reply forward') && has('message email mail tweet')) ||
    (has('create') && has('tweet'))
  )
    return {
      kind: 'sending',
      rule: 'tool-sends',
      effect: 'By its name, the tool sends a message, which cannot be recalled.',
    };
  if (has('publish unpublish') && !has('diagnostics'))
    return { kind: 'publish', rule: 'tool-publishes', effect: 'By its name, the tool publishes something.' };
  return undefined;
}

function nameOnlyReads(words: string[]): boolean {
  const first = words.findIndex((word) => READS.has(word));
  const changes = (word: string, at: number): boolean =>
    CHANGES.has(word) ||
    DESTROYS.has(word) ||
    (JOINS.has(word) && !READS.has(words[at + 1] ?? '')) ||
    (CHANGES_OR_NOUNS.has(word) && (at < first || word === 'update'));
  // A reading word late in a name, such as `status` or `list`, is as likely the object of a verb that is not listed here.
  const isVerb =
    first === 0 ||
    (first === 1 &&
      (words.length > 2 ||
        !['status', 'list', 'view', 'snapshot', 'history', 'logs', 'info'].includes(words[1] ?? '') ||
        SUBJECTS.has(words[0] ?? '')));
  return (
    (isVerb || ['get', 'read', 'search', 'describe', 'retrieve', 'screenshot'].includes(words[first] ?? '')) &&
    !words.some(changes)
  );
}

const SUBJECTS = wordSet(
  'git browser directory kubectl file pods namespaces events resources projects issues channels conversations',
);

function textsIn(input: Record<string, unknown>, fields: string[]): string[] {
  const nested = typeof input.params === 'object' && input.params ? (input.params as Record<string, unknown>) : {};
  return fields.flatMap((field) => input[field] ?? nested[field] ?? []).filter((value) => typeof value === 'string');
}

/** `name` is the tool's own, without its server's. */
export function judgeTool(name: string, input: Record<string, unknown>): { changes: boolean; hazards: Hazard[] } {
  const named = wordsOfName(name);
  const actions = textsIn(input, ACTION_FIELDS).map(wordsOfName);
  const words = [...named, ...actions.flat()];
  const isSearch = named.some((word) => ['search', 'docs', 'documentation', 'explain'].includes(word));
  const statements = isSearch
    ? []
    : textsIn(input, STATEMENT_FIELDS).filter((text) => STATEMENT.test(text) || named.includes('sql'));
  const hazards: Hazard[] = statements.flatMap((text) => judgeMutation(text) ?? judgeSql(text).slice(0, 5));
  const actsOtherwise = actions
    .flat()
    .some((word) => CHANGES.has(word) || DESTROYS.has(word) || ['update', 'post', 'patch'].includes(word));
  const onlyQueries =
    statements.length > 0 &&
    named.some((word) => word === 'sql' || word === 'query') &&
    named.every((word) => ['execute', 'exec'].includes(word) || !(CHANGES.has(word) || DESTROYS.has(word)));
  const reads =
    (nameOnlyReads(named) || onlyQueries || KNOWN_READS.has(named.join('_'))) &&
    !actsOtherwise &&
    statements.every(sqlOnlyReads);
  const isRehearsal = input.dry_run === true || input.dryRun === true;
  const byName = reads || isRehearsal || (nameOnlyReads(named) && !actsOtherwise) ? undefined : hazardOf(words);
  const target = Object.values(input).find((value) => typeof value === 'string' && value.length < 200) as
    | string
    | undefined;
  if (byName) hazards.push({ ...byName, target: target ?? null });
  return { changes: !reads, hazards };
}
