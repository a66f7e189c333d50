// Tries every kind of rule on one command.
import type { Call, Finding, Walk } from '../core/call.ts';
import { isOption, optionValues } from '../core/options.ts';
import { matchArguments, patternIndex } from '../core/pattern.ts';
import { requestOf } from '../programs/http-clients.ts';
import { FAMILIES } from './families.ts';
import { judgeRequest } from './http.ts';
import { judgeByName } from './names.ts';
import { judgeSqlClient } from './sql-clients.ts';
import { judgeGit } from './uncommitted.ts';

const REHEARSAL = /^(?:--dry-?run(?:=(?!none|false).*)?|--help|--pretend|--generate-cli-skeleton|-whatif)$/i;
const NAMES_TARGET = '--name --table-name --bucket --stack-name --instance-ids --db-instance-identifier --topic --app';

/** Whether it only says what it would do. */
export function isRehearsal({ args }: Call): boolean {
  const end = args.indexOf('--');
  const own = end === -1 ? args : args.slice(0, end);
  return args[0] === 'help' || own.some((arg) => REHEARSAL.test(arg));
}

function targetOf({ words, args }: Pick<Call, 'words' | 'args'>, from: number): string | null {
  const operands = args.filter(
    (arg, at) =>
      at >= from && !isOption(arg) && (at === from || !isOption(args[at - 1] ?? '') || args[at - 1]?.includes('force')),
  );
  return optionValues(words, NAMES_TARGET)[0]?.text ?? (operands.slice(0, 3).join(' ') || null);
}

const rulesFor = patternIndex(() =>
  FAMILIES.flatMap(({ kind, rules }) =>
    rules.flatMap(({ rule, effect, match }) =>
      match.map((pattern): [string, Omit<Finding, 'target'>] => [pattern, { kind, rule, effect }]),
    ),
  ),
);

export function judgeByTables(call: Pick<Call, 'program' | 'words' | 'args'>): Finding | undefined {
  for (const [pattern, rule] of rulesFor(call.program)) {
    const end = matchArguments(pattern, call.args);
    if (end !== -1) return { ...rule, target: targetOf(call, end) };
  }
  return undefined;
}

/** Rails and Mix keep a database of its own for tests, unless the line names another. */
function isTestEnvironment({ program, scope: { exported } }: Call): boolean {
  const environment =
    program === 'mix' ? exported.MIX_ENV : ['rails', 'rake'].includes(program) ? exported.RAILS_ENV : undefined;
  return environment?.text === 'test' && !exported.DATABASE_URL;
}

export function judgeCall(walk: Walk, call: Call, changes: boolean): void {
  if (isRehearsal(call)) return;
  const request = requestOf(call);
  // The tables overrule the list of reads. A guess from a name does not.
  const finding = judgeByTables(call) ?? (request ? judgeRequest(request) : changes ? judgeByName(call) : undefined);
  if (finding && !(finding.kind === 'database' && isTestEnvironment(call))) walk.report(call, finding);
  if (call.program === 'git') judgeGit(walk, call);
  else judgeSqlClient(walk, call);
}
