// Variables that a line sets.
import { type Scope, unknown, type Walk, type Word } from '../core/call.ts';

/** Variables that decide which code a later command runs, such as `PATH` or `GIT_EXTERNAL_DIFF`. */
const STEERS_PROGRAMS =
  /^(?:PATH|HOME|IFS|ENV|SHELL\w*|CDPATH|PS\d|PROMPT_COMMAND|(?:BASH|LD|DYLD|GIT|XDG|NODE|PYTHON|PERL|RUBY|LESS|SSH|RIPGREP|PLANHOLD|npm_config)\w*|\w*(?:PAGER|EDITOR|BROWSER))$/;
/** Variables that only choose an account, a place or a format. */
const ONLY_CONFIGURES =
  /^(?:LANG|LC_\w+|TZ|TERM|COLUMNS|CI|DEBUG|NODE_ENV|RAILS_ENV|(?:NO|FORCE)_COLOR|CLICOLOR\w*|PG(?:PASSWORD|HOST|PORT|USER|DATABASE)|MYSQL_PWD|AWS_(?:PROFILE|\w*REGION)|KUBECONFIG|GH_(?:REPO|HOST)|GIT_OPTIONAL_LOCKS|\w+_(?:URL|TOKEN))$/;

function isHarmless(name: string, { text }: Word, isExported: boolean): boolean {
  if (name.endsWith('PAGER')) return text === '' || text === 'cat';
  if (name.startsWith('PLANHOLD')) return false;
  return ONLY_CONFIGURES.test(name) || (!isExported && !STEERS_PROGRAMS.test(name));
}

/** Sets the variable in `scope`. Where that may or may not happen, an earlier value becomes unknown. */
export function assign(walk: Walk, scope: Scope, name: string, value: Word, isExported = false, isSure = true): void {
  const earlier = scope.variables[name];
  scope.variables[name] = isSure || !earlier || earlier.text === value.text ? value : unknown(`$${name}`);
  if (isExported || scope.exported[name]) scope.exported[name] = scope.variables[name];
  if (!isHarmless(name, value, isExported)) walk.result.changes = true;
}
