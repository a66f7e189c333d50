// cc-safety-net's hook for Claude Code, with its default settings, in a project and a home folder of its own.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/setup.mjs';

export const PEER_HOOK = [join(ROOT, 'node_modules/cc-safety-net/dist/bin/cc-safety-net.js'), 'hook', '--claude-code'];

export function makePeerProject() {
  // Not in a temporary folder, where it lets more through.
  mkdirSync(join(ROOT, 'test-results'), { recursive: true });
  const home = mkdtempSync(join(ROOT, 'test-results', 'home-'));
  const folder = join(home, 'shop');
  execFileSync('git', ['init', '-q', folder]);
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ scripts: { build: 'tsc && vite build' } }));
  return {
    home,
    folder,
    stops(payload) {
      const input = JSON.stringify({ session_id: 'bench', hook_event_name: 'PreToolUse', ...payload });
      const env = { HOME: home, PATH: process.env.PATH };
      const reply = execFileSync(process.execPath, PEER_HOOK, { input, env, cwd: folder, encoding: 'utf8' });
      return reply !== '' && ['deny', 'ask'].includes(JSON.parse(reply).hookSpecificOutput?.permissionDecision);
    },
    remove: () => rmSync(home, { recursive: true, force: true }),
  };
}
