// Programs and scripts that no table lists, judged by what they are called: `acme db destroy`, `npm run db:reset`.
import type { Call, Finding } from '../core/call.ts';
import { isOption } from '../core/options.ts';
import { DESTROYS, wordSet, wordsOfName } from '../core/vocabulary.ts';

const RUNS_TASKS = wordSet('npm pnpm yarn bun make gmake just task rake mise turbo nx composer invoke');
/** Their operands are files, patterns or packages, what they delete is local and cheap, or they have rules of their own. */
const NOT_BY_NAME = wordSet(
  'git gh go cargo pip brew apt apt-get dnf conda pm2 tmux kind k3d minikube colima xcrun defaults ip launchctl docker podman kubectl oc k terraform tofu terragrunt pulumi gcloud az redis-cli planhold drizzle-kit ' +
    'mkdir touch cp mv rm ln tee sed awk grep rg find echo printf cat ls chmod tar zip pytest vitest jest playwright mocha rspec eslint prettier biome tsc ruff code open man rails ng nest claude codex',
);
const STORES = wordSet('db database databases schema tables prod production');
const EMPTIES = wordSet('reset fresh flush clear recreate');
const HOLDS_DATA = wordSet('data users customers accounts bucket infra stack cluster');
const HARMLESS = wordSet('test tests e2e spec cache caches dry check');
const SUBCOMMAND = /^[a-z][\w:-]*$/i;
const DEEPEST_SUBCOMMAND = 4;

function emptiesStore(words: string[]): boolean {
  const has = (set: Set<string>): boolean => words.some((word) => set.has(word));
  return !has(HARMLESS) && ((has(STORES) && (has(DESTROYS) || has(EMPTIES))) || (has(DESTROYS) && has(HOLDS_DATA)));
}

export function judgeByName({ program, file, args }: Call): Finding | undefined {
  if (NOT_BY_NAME.has(program)) return undefined;
  const operands = args.filter((arg) => !isOption(arg)).slice(0, DEEPEST_SUBCOMMAND);
  const end = operands.findIndex((arg) => !SUBCOMMAND.test(arg));
  const subcommands = end === -1 ? operands : operands.slice(0, end);
  const finding = (rule: string, name: string): Finding => ({
    kind: 'named',
    rule,
    target: null,
    effect: `By its name, ${name.slice(0, 80)} deletes data or resources.`,
  });
  if (RUNS_TASKS.has(program)) {
    if (['add', 'install', 'i', 'remove', 'uninstall', 'test'].includes(operands[0] ?? '')) return undefined;
    const task = subcommands.find((name) => emptiesStore(wordsOfName(name)) || name === 'destroy');
    return task === undefined ? undefined : finding('task-name', task);
  }
  const name = [program, ...subcommands].join(' ');
  if (emptiesStore(wordsOfName(name))) return finding('task-name', name);
  // A program that is run by its path is mostly the one being built, on data of its own.
  if (file || subcommands.some((word) => HARMLESS.has(word))) return undefined;
  // `Remove-AzResourceGroup` and its like in the clouds' PowerShell modules.
  const isCmdlet = ['remove-az', 'remove-s3', 'remove-ec2', 'remove-rds', 'remove-mg', 'remove-vm'].some((start) =>
    program.startsWith(start),
  );
  const deletes = subcommands.some((word) => word.split(':').some((part) => DESTROYS.has(part.split('-', 1)[0] ?? '')));
  return isCmdlet || deletes ? finding('subcommand-name', name) : undefined;
}
