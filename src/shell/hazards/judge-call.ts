import type { Call, Walk } from '../call.ts';

const DESTROYS_INFRASTRUCTURE = 'It destroys infrastructure.';
const DELETES_CLOUD_DATA = 'It deletes cloud resources or their data.';
const PUBLISHES = 'It publishes a package, which cannot be taken back.';
const DELETES_DATABASE = 'It deletes a database or its contents.';
const DISCARDS_WORK = 'It discards uncommitted work.';

/** Each pattern is tried on a command's program name and arguments, joined by spaces. */
const RULES: [pattern: RegExp, reason: string][] = [
  [
    /^git push(?: \S+)*? (?:--force(?:-with-lease\S*)?|-[a-z]*f[a-z]*|--mirror|\+\S+)(?: |$)/,
    'It force-pushes, which overwrites history on the remote.',
  ],
  [/^git push(?: \S+)*? (?:--delete|-d|:\S+)(?: |$)/, 'It deletes a branch or tag on the remote.'],
  [/^git (?:reset(?: \S+)*? --hard|clean(?: \S+)*? (?:-[a-zA-Z]*f|--force)|stash clear)/, DISCARDS_WORK],
  [/^git filter-(?:branch|repo)/, "It rewrites the repository's history."],
  [
    /^(?:npm|pnpm|yarn(?: npm)?|bun|lerna|changeset|cargo|poetry|uv|flit|hatch|pdm|vsce|deno|jsr|(?:dart|flutter) pub|mix hex)(?: -\S+(?: [^- ]\S*)?)*?[ .](?:un)?publish(?: |$)/,
    PUBLISHES,
  ],
  [
    /^(?:twine upload|gem (?:push|yank)|(?:dotnet )?nuget push|pod trunk push|mvnw? (?:\S+ )*?deploy(?: |$)|gradlew? publish(?: |$))/,
    PUBLISHES,
  ],
  [/^gh (?:repo|release|issue) delete/, 'It deletes something on GitHub for good.'],
  [/^gh release create(?!.* (?:--draft|-d)(?: |$))/, 'It publishes a release.'],
  [
    /^(?:terraform|tofu|terragrunt|pulumi|cdk)(?: -\S+| run-all)* (?:destroy|apply(?: \S+)*? -destroy)/,
    DESTROYS_INFRASTRUCTURE,
  ],
  [
    /^(?:kubectl|oc)(?: \S+)*? delete(?: \S+)*? (?:ns|namespaces?|pvc?|persistentvolume\w*|crds?|statefulsets?|--all)(?:[ /]|$)/,
    'It deletes cluster resources that hold data.',
  ],
  [
    /^aws(?: \S+)*? (?:s3 (?:rm|rb)|delete-[\w-]+|terminate-instances|schedule-key-deletion)(?: |$)/,
    DELETES_CLOUD_DATA,
  ],
  [
    /^(?:(?:gcloud|az|doctl|fly|flyctl|heroku|wrangler)(?: \S+)*?[ :](?:delete|destroy)|gsutil(?: -\S+)* r[mb]|bq rm|gcloud storage rm|rclone (?:purge|delete))(?: |$)/,
    DELETES_CLOUD_DATA,
  ],
  [
    /^docker (?:volume (?:rm|prune)|system prune(?: \S+)*? --volumes)|^docker[ -]compose(?: \S+)*? down(?: \S+)*? (?:-v|--volumes)(?: |$)/,
    'It deletes Docker volumes and their data.',
  ],
  [
    /^(?:dropdb |mysqladmin(?: \S+)*? drop |prisma migrate reset|(?:rails|rake) db:(?:drop|reset)|heroku pg:reset|php artisan (?:migrate:fresh|db:wipe)|python3? manage\.py flush)/,
    DELETES_DATABASE,
  ],
  [/^redis-cli(?: \S+)*? flush(?:all|db)/i, DELETES_DATABASE],
  [
    /^(?:mkfs(?:\.\w+)?|wipefs|shred) |^dd(?: \S+)*? of=\/dev\/(?!null|std)|^diskutil erase|^zfs destroy/,
    'It overwrites a disk or file beyond recovery.',
  ],
  [/^(?:sendmail|swaks|msmtp) |^(?:mailx?|mutt)(?: \S+)*? \S+@|^aws ses(?:v2)? send-/, 'It sends e-mail.'],
  [/^stripe (?:charges|payouts|refunds|transfers) create/, 'It moves money.'],
];

const SQL_RULES: [pattern: RegExp, reason: string][] = [
  [/^drop (?:table|database|schema|keyspace)\b/, 'It drops a table or database, with its data.'],
  [/^truncate (?!-)/, 'It empties a table.'],
  [
    /^alter table .*\bdrop (?!constraint|default|not null|index|key|foreign|primary|check|identity)/,
    'It drops a column, with its data.',
  ],
  [/^delete from (?!.*\bwhere\b)/, 'It deletes every row of a table.'],
  [/^update \S+ set (?!.*\bwhere\b)/, 'It overwrites every row of a table.'],
  [/^db\.(?:dropdatabase\(|\w+\.(?:drop\(|deletemany\(\{\s?\}\)))/, DELETES_DATABASE],
];

const SQL_CLIENT =
  /^(?:psql|mysql|mariadb|sqlite3?|sqlcmd|duckdb|clickhouse(?:-client)?|cqlsh|mongosh?|snowsql|cockroach|bq|wrangler|turso)$/;
const REHEARSAL = /^(?:--dry-?run(?:=(?!none|false).*)?|--help|-whatif)$/i;
/** What a build makes again, and scratch space. */
const DISPOSABLE =
  /^(?:\/tmp|\/var\/tmp|\$\{?TMP\w*\}?)\/.|(?:^|\/)(?:node_modules|dist|build|out|target|obj|coverage|te?mp|\.?cache|\.?venv|__pycache__|\.(?:next|nuxt|turbo|build|gradle|tox|vite|\w+[_-]cache)|test-results|[\w.*-]+\.(?:egg-info|log|pyc|lock|tsbuildinfo)|package-lock\.json)(?:\/|$)/;
const LONGEST_WORD = 200;

function sqlReason(sql: string): string | null {
  const statements = sql
    .replace(/'[^']*'|--\s[^\n]*/g, ' ')
    .toLowerCase()
    .split(';');
  for (const statement of statements) {
    const text = statement.replace(/\s+/g, ' ').trim();
    const rule = SQL_RULES.find(([pattern]) => pattern.test(text));
    if (rule) return rule[1];
  }
  return null;
}

function removalReason(program: string, args: string[]): string | null {
  const recursive =
    program === 'find'
      ? args.includes('-delete') && !args.some((arg) => /^-i?name$|^-empty$/.test(arg))
      : /^(?:rm|remove-item)$/i.test(program) &&
        args.some((arg) => /^-[a-z]{0,3}r[a-z]{0,3}$|^--recursive$|^-recurse$/i.test(arg));
  const paths = program === 'find' ? args.slice(0, 1) : args.filter((arg) => !/^-|^\d?>|^\/dev\/null$|^\d$/.test(arg));
  const disposable =
    paths.length > 0 && paths.every((path) => DISPOSABLE.test(path.slice(-LONGEST_WORD)) && !path.includes('/..'));
  return recursive && !disposable ? 'It deletes a folder and all that is in it.' : null;
}

export function judgeCall(walk: Walk, call: Call): void {
  const { program } = call;
  let { args } = call;
  while (program === 'git' && args[0]?.startsWith('-') && args.length < 100)
    args = args.slice(/^-[cC]$/.test(args[0]) ? 2 : 1);
  if (
    (program === 'git' && args.some((arg) => /^-[dfxX]*n[dfxX]*$/.test(arg))) ||
    args.some((arg) => REHEARSAL.test(arg))
  )
    return;
  const inSql = SQL_CLIENT.test(program) && sqlReason([...args, call.input?.text?.text ?? ''].join(';'));
  const line = [program, ...args.slice(0, 60).map((arg) => arg.slice(0, LONGEST_WORD).replace(/\s/g, '_'))].join(' ');
  const effect = inSql || (RULES.find(([pattern]) => pattern.test(line))?.[1] ?? removalReason(program, args));
  if (effect) walk.report(call, { kind: inSql ? 'database' : 'command', rule: program, target: null, effect });
}
