// A hook loads this on every tool call, so it imports next to nothing.
import { simpleCommands } from './shell-words.ts';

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
const SHELL = /^(?:(?:ba|z|da|k|fi)?sh|su|pwsh|powershell|cmd)$/;
/** Programs that run another, with those of their options that take a value. */
const WRAPPERS: Record<string, RegExp> = {
  sudo: /^-[ugphCDRT]$|^--(?:user|group)$/,
  doas: /^-u$/,
  env: /^-[uC]$/,
  xargs: /^-[InPLsdE]$/,
  nice: /^-n$/,
  timeout: /^-[sk]$/,
  npx: /^-p$|^--package$/,
};
const PREFIX = /^(?:\w+=.*|[|{!$]|time|nohup|command|exec|bunx|pnpx|then|do|else|if|while|until)$/s;
const REHEARSAL = /^(?:--dry-?run(?:=(?!none|false).*)?|--help|-whatif)$/i;
/** What a build makes again, and scratch space. */
const DISPOSABLE =
  /^(?:\/tmp|\/var\/tmp|\$\{?TMP\w*\}?)\/.|(?:^|\/)(?:node_modules|dist|build|out|target|obj|coverage|te?mp|\.?cache|\.?venv|__pycache__|\.(?:next|nuxt|turbo|build|gradle|tox|vite|\w+[_-]cache)|test-results|[\w.*-]+\.(?:egg-info|log|pyc|lock|tsbuildinfo)|package-lock\.json)(?:\/|$)/;
const DEEPEST_NESTING = 8;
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

function programName(word = ''): string {
  return word.slice(word.lastIndexOf('/') + 1).replace(/\.(?:exe|cmd)$/, '');
}

/** The command itself, without variables, sudo and the like in front of it. */
function unwrapped(words: string[]): string[] {
  let at = 0;
  while (at < words.length) {
    const name = programName(words[at]);
    if (PREFIX.test(words[at] ?? '')) at++;
    else if (
      /^(?:bundle|pnpm|npm|yarn|poetry|uv|python3?) (?:exec|dlx|-m)$|^(?:poetry|uv) run$/.test(
        `${name} ${words[at + 1]}`,
      )
    )
      at += 2;
    else if (Object.hasOwn(WRAPPERS, name)) {
      for (at++; /^-|^\d+[smh]?$/.test(words[at] ?? ''); at++) if (WRAPPERS[name]?.test(words[at] ?? '')) at++;
    } else break;
  }
  return words.slice(at);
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

/** The command that a shell, ssh or a container is asked to run. */
function innerCommand(program: string, args: string[], piped: string[]): string[] | string | undefined {
  if (program === 'planhold' && args.includes('--')) return args.slice(args.indexOf('--') + 1);
  if (program === 'eval') return args.join(' ');
  if (SHELL.test(program)) {
    const flag = args.findIndex((arg) => /^-[a-z]*c$|^\/c$|^-command$/i.test(arg));
    return flag === -1 ? [...args.filter((arg) => arg.includes('\n')), ...piped].join(' ') : args[flag + 1];
  }
  if (program === 'find' && args.includes('-exec')) return args.slice(args.indexOf('-exec') + 1);
  const start =
    program === 'ssh'
      ? 0
      : /^(?:docker(?:-compose)?|podman|kubectl)$/.test(program)
        ? args.indexOf('exec') + 1 || -1
        : -1;
  if (start === -1) return undefined;
  if (args.includes('--')) return args.slice(args.indexOf('--') + 1);
  let at = start;
  while (args[at]?.startsWith('-')) at += (program === 'ssh' ? /^-[iplFoJ]$/ : /^-[euw]$/).test(args[at] ?? '') ? 2 : 1;
  return program === 'ssh' ? args.slice(at + 1).join(' ') : args.slice(at + 1);
}

function wordsReason(words: string[], piped: string[], depth: number): string | null {
  const [first, ...given] = unwrapped(words);
  const program = programName(first);
  let args = given;
  while (program === 'git' && args[0]?.startsWith('-') && args.length < 100)
    args = args.slice(/^-[cC]$/.test(args[0]) ? 2 : 1);
  const isGitRehearsal = program === 'git' && args.some((arg) => /^-[dfxX]*n[dfxX]*$/.test(arg));
  if (isGitRehearsal || args.some((arg) => REHEARSAL.test(arg))) return null;
  const inner = depth < DEEPEST_NESTING ? innerCommand(program, args, piped) : undefined;
  if (inner) return typeof inner === 'string' ? lineReason(inner, depth + 1) : wordsReason(inner, piped, depth + 1);
  const inSql =
    SQL_CLIENT.test(program) && sqlReason([...args, ...piped].map((arg) => arg.replace(/^--\w+=|^<+/, '')).join(';'));
  const line = [program, ...args.slice(0, 60).map((arg) => arg.slice(0, LONGEST_WORD).replace(/\s/g, '_'))].join(' ');
  return inSql || (RULES.find(([pattern]) => pattern.test(line))?.[1] ?? removalReason(program, args));
}

function lineReason(line: string, depth: number): string | null {
  const commands = simpleCommands(line);
  for (const [at, words] of commands.entries()) {
    const piped = words[0] === '|' ? (commands[at - 1]?.slice(1) ?? []) : [];
    const reason = wordsReason(words, piped, depth);
    if (reason) return reason;
  }
  return null;
}

/** Why a shell command or SQL statement cannot be undone, as a sentence; `null` where nothing says so. */
export function irreversibleCommandReason(command: string): string | null {
  const isSql =
    /^\s*(?:--\s|(?:drop|truncate|alter|delete|update|begin|start|select|insert|create|use|set(?! [-+]))\b|db\.)/i.test(
      command,
    );
  return (isSql ? sqlReason(command) : null) ?? lineReason(command, 0);
}
