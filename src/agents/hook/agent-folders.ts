// Where the agents keep their plans and settings, which the environment and their own settings can move.
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { withSlashes } from '../../shell/core/paths.ts';
import { projectRoot } from './project.ts';

/** Also `.claude-work/plans`: a second account's folder, which the hook's environment may not name. */
const USUAL_PLAN_FOLDER =
  /\/(?:\.(?:claude(?:-[\w-]+)?|cursor|opencode|planhold)|\.gemini\/tmp\/.+|share\/opencode)\/plans$/;
/** `"plansDirectory": "docs/plans"` for Claude Code, and `"plan": { "directory": "docs/plans" }` for Gemini CLI. */
const PLAN_FOLDER_SETTING = /(?:"plansDirectory"|"plan"\s*:\s*\{[^}]*"directory")\s*:\s*"([^"]+)"/;

function textOf(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

function movedPlanFolders(cwd: string): string[] {
  const { CLAUDE_CONFIG_DIR, GEMINI_CLI_HOME } = process.env;
  const claude = CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
  const named = [cwd, projectRoot(cwd)].flatMap((project) =>
    [
      join(project, '.claude', 'settings.local.json'),
      join(project, '.claude', 'settings.json'),
      join(claude, 'settings.json'),
      join(project, '.gemini', 'settings.json'),
      join(GEMINI_CLI_HOME || homedir(), '.gemini', 'settings.json'),
    ].flatMap((file) => {
      const folder = PLAN_FOLDER_SETTING.exec(textOf(file))?.[1];
      return folder ? resolve(project, folder.replace(/^~(?=\/)/, homedir())) : [];
    }),
  );
  return [resolve(claude, 'plans'), ...named];
}

/** A held agent may write its plan, since that is how it answers the reviewer. */
export function isPlanFile(path: string, cwd: string): boolean {
  const folder = dirname(path);
  return (
    path.endsWith('.md') && (USUAL_PLAN_FOLDER.test(withSlashes(folder)) || movedPlanFolders(cwd).includes(folder))
  );
}

/** Named one by one, since PLANHOLD_HOME may be a folder that holds other things too. */
const HOME_ENTRIES = ['data', 'server.json', 'agent-token', 'conversations', 'checkpoints'];

/** Planhold's own files that are not in their usual place. */
export function ownPaths(): string[] {
  const { PLANHOLD_HOME, PLANHOLD_DATA, CLAUDE_CONFIG_DIR, CODEX_HOME, OPENCLAW_CONFIG_PATH } = process.env;
  const home = PLANHOLD_HOME || join(homedir(), '.planhold');
  const store = /"data": *("(?:[^"\\]|\\.)*")/.exec(textOf(join(home, 'server.json')))?.[1];
  const program = process.argv[1] ?? '';
  return [
    ...HOME_ENTRIES.map((name) => join(home, name)),
    PLANHOLD_DATA,
    store && String(JSON.parse(store)),
    CLAUDE_CONFIG_DIR && join(CLAUDE_CONFIG_DIR, 'settings.json'),
    CODEX_HOME && join(CODEX_HOME, 'hooks.json'),
    CODEX_HOME && join(CODEX_HOME, 'config.toml'),
    OPENCLAW_CONFIG_PATH,
    basename(program) === 'hook.cjs' && dirname(program),
  ].flatMap((path) => (path ? withSlashes(resolve(path)) : []));
}
