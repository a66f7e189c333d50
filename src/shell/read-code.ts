// Short programs in Python, JavaScript, Ruby, PHP or Perl, judged by the calls that they make. Their strings are set
// aside first, so that a program which only edits text about a deletion is not taken for one.
import { type Finding, known, type Place, pathOf, unknown, type Walk, type Word } from './core/call.ts';
import { wordSet } from './core/vocabulary.ts';
import { noteRemoval } from './hazards/file-effects.ts';
import { judgeRequest } from './hazards/http.ts';
import { judgeOwnFile } from './hazards/own-files.ts';
import { judgeSql } from './hazards/sql.ts';

const STRING_OR_COMMENT =
  /("""|'''|`)([\s\S]*?)(?:(?<!\\)\1|$)|(["'])((?:(?!\3)[^\\\n]|\\.){0,4000})\3|(?<=^|\s)(?:#|\/\/)[^\n]*/g;
/** What stands for a string in the code, by its number. */
const STRING = /§(\d+)/g;
const CALL = /([\w$]{1,60})\s*\(/g;
const SHELLS_OUT =
  /^(?:system|popen|Popen|execSync|execFileSync|spawnSync|spawn|execa|shell_exec|check_call|check_output|getoutput)$/;
const REMOVES =
  /^(?:rmtree|rm_rf|rm_r|remove_tree|rimraf|rimrafSync|rmSync|rmdirSync|removeSync|emptyDirSync|rm|unlink|unlinkSync)$/;
const RUNS_SQL =
  /^(?:execute|executescript|exec|query|raw|run|sql|prepare|statement|unsafe|\$executeRaw\w*|\$queryRaw\w*)$/;
const HOME = /homedir\(|home\(|Dir\.home|env\.HOME/;
const INTERPOLATION = /[$#]?\{([^{}]{0,200})\}/g;
const ESCAPED_QUOTE = /\\(["'\\])/g;
/** `open(path, 'r')` is the same as `open(path)`. */
const READ_MODE = /, ?(?:["']rb?["']|encoding=["'][\w-]+["'])\)/g;
const LONGEST_ARGUMENTS = 300;

export const CODE_RULES = [
  {
    rule: 'code-empties-table',
    code: /\.objects\.(?:all\(\)\.)?delete\(|\.all\(\)\.delete\(|\b[A-Z]\w{0,40}\.(?:delete_all|destroy_all)\b|\.(?:deleteMany|delete_many)\(\s*(?:\{\s*\}\s*)?\)|(?:::|\)->)truncate\(|\.query\(\w+\)\.delete\(/,
    effect: 'It deletes every row of a table.',
    held: 'User.objects.all().delete()',
    passes: 'User.objects.filter(id=4).delete()',
  },
  {
    rule: 'code-drops-database',
    code: /\.(?:drop_all|dropDatabase|drop_database|drop_collection|delete_collection|dropSchema|flushall|flushdb|flushAll|flushDb)\(|\.sync\(\{\s*force:\s*true/,
    effect: 'It deletes a database or its tables.',
    held: 'Base.metadata.drop_all(engine)',
    passes: 'Base.metadata.create_all(engine)',
  },
  {
    rule: 'code-deletes-cloud',
    code: /\.(?:delete_(?:bucket|objects|table|stack|db_\w{1,20}|repo)|terminate_instances)\(/,
    effect: 'It deletes cloud resources or their data.',
    held: 's3.delete_bucket(Bucket=name)',
    passes: 's3.list_buckets()',
  },
  {
    rule: 'code-sends',
    code: /\.(?:sendmail|sendMail|send_email)\(|\.(?:Refund|Payout|Transfer|Charge|refunds|payouts|transfers|charges)\.create\(/,
    effect: 'It sends a message or moves money.',
    held: 'stripe.Refund.create(charge=id)',
    passes: 'stripe.Refund.list()',
  },
];

interface Program {
  code: string;
  strings: string[];
}

function withoutStrings(text: string): Program {
  const strings: string[] = [];
  const code = text.replace(READ_MODE, ')').replace(STRING_OR_COMMENT, (_whole, _fence, long, _quote, short) => {
    const value = long ?? short;
    return value === undefined ? '' : `§${strings.push(value.replace(ESCAPED_QUOTE, '$1')) - 1}`;
  });
  return { code, strings };
}

/** The text up to the bracket that closes a call, or with `isFirst` up to its first comma. */
function argumentsAt(code: string, start: number, isFirst = false): string {
  let depth = 0;
  const text = code.slice(start, start + LONGEST_ARGUMENTS);
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if ('([{'.includes(character)) depth++;
    else if ((')]}'.includes(character) && depth-- === 0) || (isFirst && depth === 0 && ',\n;'.includes(character)))
      return text.slice(0, at);
  }
  return text;
}

const stringsIn = (part: string, { strings }: Program): string[] =>
  [...part.matchAll(STRING)].map(([, at]) => strings[Number(at)] ?? '');

/** The path that an expression builds from strings, the home folder or one variable. */
function pathIn(walk: Walk, expression: string, program: Program): Word {
  const name = expression.trim();
  const at = /^\w+$/.test(name) ? program.code.search(new RegExp(`\\b${name} ?=(?!=)`)) : -1;
  walk.spend(program.code.length / 16);
  const built = at === -1 ? name : argumentsAt(program.code, program.code.indexOf('=', at) + 1, true);
  if (/mkdtemp|tmpdir|tempfile/.test(built)) return unknown('/tmp/tmp.XXXXXX');
  const parts = [...(HOME.test(built) ? ['~'] : []), ...stringsIn(built, program)];
  const hasVariable = /[(,]\s*[a-z_]\w*\s*[,)+]|^\s*[a-z_]\w*\s*[/+]/i.test(built);
  if (parts.length === 0 || hasVariable)
    return unknown([`$${name.replace(STRING, '…').replaceAll('/', '')}`, ...parts].join('/'));
  const text = parts.join('/').replace(/^~/, walk.context.home ?? '~');
  return text.includes('{') ? unknown(text.replace(INTERPOLATION, '$$$1')) : known(text);
}

export function readCode(walk: Walk, place: Place, text: string): void {
  const program = withoutStrings(text);
  const { code, strings } = program;
  const { scope } = place;
  const placeAt = (index: number): Place => {
    if (!scope.script) return place;
    const start = Math.max(code.lastIndexOf('\n', index) + 1, index - LONGEST_ARGUMENTS);
    const [line = ''] = code.slice(start, index + LONGEST_ARGUMENTS).split('\n', 1);
    return { ...place, source: line.replace(STRING, (_whole, at) => JSON.stringify(strings[Number(at)])).trim() };
  };
  const report = (index: number, finding: Finding | undefined): void => finding && walk.report(placeAt(index), finding);
  for (const { rule, code: pattern, effect } of CODE_RULES) {
    const index = code.search(pattern);
    if (index !== -1) report(index, { kind: 'code', rule, target: null, effect });
  }
  for (const { 0: head, 1: name = '', index } of code.matchAll(CALL)) {
    const before = code.slice(Math.max(0, index - 20), index);
    const shellsOut =
      SHELLS_OUT.test(name) || before.endsWith('subprocess.') || (name === 'exec' && !/\w\.$/.test(before));
    const removes = REMOVES.test(name) || (name === 'remove' && /\b(?:os|Deno)\.$/.test(before));
    if (!shellsOut && !removes && !RUNS_SQL.test(name) && name !== 'delete' && name !== 'fetch') continue;
    walk.spend(LONGEST_ARGUMENTS);
    const all = argumentsAt(code, index + head.length);
    const first = argumentsAt(code, index + head.length, true);
    const given = stringsIn(all, program);
    const [lead = ''] = given;
    if (shellsOut && all.includes('[') && !lead.includes(' ')) walk.run(given.map(known), placeAt(index));
    else if (shellsOut) walk.readText(lead, 'bash', { ...scope, depth: scope.depth + 1 });
    else if (removes && first.trim()) {
      const isRecursive =
        !name.startsWith('unlink') &&
        (!['rm', 'rmSync', 'rmdirSync', 'remove'].includes(name) || all.includes('recursive'));
      noteRemoval(walk, placeAt(index), pathIn(walk, first, program), isRecursive);
    } else if (lead.startsWith('http') && (name === 'delete' || given.includes('DELETE')))
      report(index, judgeRequest({ method: 'DELETE', url: lead, body: '' }));
    else if (RUNS_SQL.test(name) && !strings.includes(':memory:'))
      report(index, judgeSql(stringsIn(first, program).join(' '))[0]);
  }
  if (scope.script || scope.host || programOnlyReads(program)) return;
  for (const string of strings) {
    const isPath = string.includes('/') && !/\s/.test(string);
    if (isPath) report(0, judgeOwnFile(walk.context, pathOf(known(string), scope) ?? string));
  }
}

const READING_CALLS = wordSet(
  'print pprint log len str int float list dict set tuple sorted sum min max round range enumerate zip type repr isinstance any all open read readlines read_text load loads safe_load dumps get keys values items ' +
    'split strip join format startswith endswith lower upper count append findall search match group require readFileSync readdirSync existsSync parse stringify entries map filter forEach slice includes toString trim if elif for while in and or not reversed',
);
const READING_MODULES = wordSet(
  'json sys re yaml tomllib csv math collections pprint platform datetime fs path node:fs node:path',
);
const IMPORTED = /\b(?:import|from) +([\w., ]+)/g;
/** Ways to act without a plain call: writing methods taken as values, computed calls, `open` with a mode. */
const MAY_ACT =
  /__(?!version__|file__|name__)|[\])]\s*\(|\b(?:write|unlink|rm|mkdir|rename|copy|cp|append[F]|trunc|chmod|symlink|link|open\w|create|eval|exec|Function|getattr|modules|process\.(?!version|env|argv|platform))|\bopen\b(?!\([^,()]*\))|\brequire\b(?!\(§\d+\))|\bimport\s*[({§*]|=\s*\w+\[§/;

function programOnlyReads(program: Program): boolean {
  const interpolated = program.strings.flatMap((string) => string.match(INTERPOLATION) ?? []);
  const code = [program.code, ...interpolated].join('\n');
  const imported = [...code.matchAll(IMPORTED)].flatMap(([, names = '']) =>
    names.split(',').map((name) => name.trim()),
  );
  const required = stringsIn((code.match(/require\(§\d+/g) ?? []).join(), program);
  return (
    !MAY_ACT.test(code) &&
    [...imported, ...required].every((name) => READING_MODULES.has(name) || name.endsWith('.json')) &&
    [...code.matchAll(CALL)].every(([, name = '']) => READING_CALLS.has(name))
  );
}

/** For Python and JavaScript, where a call needs its brackets. */
export const codeOnlyReads = (text: string): boolean => programOnlyReads(withoutStrings(text));
