// Analyses a shell line with what only the agent's machine knows: the project's scripts and its uncommitted work.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { sha256 } from '@noble/hashes/sha2.js';
import type { ToolCall } from '../../plan/api/gate.ts';
import { maskSecrets } from '../../plan/text/secrets.ts';
import { analyse } from '../../shell/analyse.ts';
import type { Hazard, ShellContext } from '../../shell/analysis.ts';
import { pathWithin, withSlashes } from '../../shell/core/paths.ts';
import { ownPaths } from './agent-folders.ts';
import { projectRoot } from './project.ts';

export type Inspection = Required<Pick<ToolCall, 'changes' | 'hazards' | 'commands' | 'isOpaque' | 'paths'>> &
  Pick<ToolCall, 'scripts'>;

const LARGEST_SCRIPT = 128 * 1024;
const MOST_SCRIPTS = 40;

interface Script {
  text: string;
  changedAt: number;
}

export function machineContext(cwd: string): ShellContext & { root: string } {
  return { root: withSlashes(projectRoot(cwd)), home: withSlashes(homedir()), ownPaths: ownPaths() };
}

function readScript(path: string): Script | undefined {
  try {
    const stats = statSync(path);
    const text = stats.isFile() && stats.size <= LARGEST_SCRIPT ? readFileSync(path, 'utf8') : undefined;
    return text === undefined || text.includes('\0')
      ? undefined
      : { text: text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n'), changedAt: stats.mtimeMs };
  } catch {
    return undefined;
  }
}

function digestOf(scripts: Map<string, Script>): ToolCall['scripts'] {
  if (scripts.size === 0) return undefined;
  const texts = JSON.stringify([...scripts].map(([path, { text }]) => [path, text]));
  const newest = Math.max(...[...scripts.values()].map(({ changedAt }) => changedAt));
  // Loading node:crypto takes longer than hashing a few scripts without it.
  const hash = Buffer.from(sha256(Buffer.from(texts))).toString('hex');
  return { hash, changedAt: new Date(newest).toISOString() };
}

export function masked({ target, effect, script, lost, ...rest }: Hazard): Hazard {
  const mask = (text: string): string => maskSecrets(text).text;
  return {
    ...rest,
    target: target && mask(target),
    effect: mask(effect),
    ...(script && { script: { ...script, line: mask(script.line) } }),
    ...(lost && { lost: lost.map(mask) }),
  };
}

/** `cwd` is the agent's own folder, which says what the project is. The line may start in another. */
export async function inspectLine(
  line: string,
  cwd: string,
  folder = cwd,
  dialect?: ShellContext['dialect'],
): Promise<Inspection> {
  const context = machineContext(cwd);
  const scripts = new Map<string, Script>();
  const readFile = (path: string): string | undefined => {
    const isOwn = pathWithin(context.root, path) !== undefined && !path.includes('/node_modules/');
    const script = scripts.get(path) ?? (isOwn && scripts.size < MOST_SCRIPTS ? readScript(path) : undefined);
    if (script) scripts.set(path, script);
    return script?.text;
  };
  const found = analyse(line, { ...context, cwd: withSlashes(folder), dialect, readFile, exists: existsSync });
  const hazards = found.hazards.some(({ discard }) => discard)
    ? await (await import('./lost-work.ts')).withLostWork(found.hazards, context.root)
    : found.hazards;
  const { changes, commands, isOpaque, reads, writes } = found;
  return {
    paths: changes ? writes : reads,
    changes,
    hazards: hazards.map(masked),
    commands,
    isOpaque,
    scripts: digestOf(scripts),
  };
}
