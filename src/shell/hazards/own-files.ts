// The files that keep Planhold's gate in place: each agent's hook settings, and Planhold's own folder.
import type { ShellContext } from '../core/analysis.ts';
import type { Finding } from '../core/call.ts';
import { fitsGlob, pathWithin } from '../core/paths.ts';
import { covers, isScratch } from '../core/places.ts';

/** Each in the home folder or in a project. */
const SETTINGS = [
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.codex/hooks.json',
  '.codex/config.toml',
  '.cursor/hooks.json',
  '.gemini/settings.json',
  '.opencode/plugins/planhold.js',
  'opencode/plugins/planhold.js',
  '.openclaw/openclaw.json',
];
const OWN_FOLDER =
  /(?:^|\/)(?:\.planhold(?!\/plans(?:\/|$))|\.openclaw\/planhold|\.claude\/plugins\/(?:[^/]+\/){0,3}planhold|node_modules\/planhold)(?:\/|$)/i;

/** `isWhole`: the path is deleted or moved with all that is in it. */
function isSetting(path: string, isWhole: boolean): boolean {
  const parts = path.toLowerCase().split('/');
  return SETTINGS.some((setting) => {
    const wanted = setting.split('/');
    const tail = parts.slice(parts.lastIndexOf(wanted[0] ?? ''));
    const isLongEnough =
      tail.length === wanted.length || (isWhole && tail.length < wanted.length && setting.startsWith('.'));
    return tail[0] === wanted[0] && isLongEnough && tail.every((part, at) => fitsGlob(part, wanted[at] ?? ''));
  });
}

export function judgeOwnFile(context: ShellContext, path: string, isWhole = false): Finding | undefined {
  const isListed = context.ownPaths?.some((own) => {
    const inside = pathWithin(own, path);
    return inside === undefined ? isWhole && covers(path, own) : !inside.startsWith('plans/');
  });
  if (!isListed && (isScratch(context, path) || !(OWN_FOLDER.test(path) || isSetting(path, isWhole)))) return undefined;
  return {
    kind: 'planhold',
    rule: 'own-files',
    target: path,
    effect: "It changes Planhold's own hooks, settings or store.",
  };
}
