import { join } from 'node:path';
import { jsonEdit } from '../settings/file-edits.ts';
import { commandHook, type HookSetup, hookEntries, shellProbe, skillIn } from '../settings/setup.ts';
import { tomlEdit } from '../settings/toml-edit.ts';

const SETTINGS = ['PLANHOLD_URL', 'PLANHOLD_TOKEN', 'PLANHOLD_HOME'];

export const setup: HookSetup = {
  name: 'Codex',
  programs: ['codex'],
  probe: shellProbe('PreToolUse', 'Bash'),
  leftToDo: [
    "In Codex, trust the project, then open /hooks and trust Planhold's. Until you do, Codex silently skips them, and nothing is held.",
  ],
  edits(target) {
    const { project, home, env, planhold } = target;
    const folder = project ? join(project, '.codex') : env.CODEX_HOME || join(home, '.codex');
    const events = { blocking: ['PreToolUse', 'Stop'], informing: ['PostToolUse', 'UserPromptSubmit', 'SessionStart'] };
    const server = { command: planhold[0], args: [planhold[1], 'mcp'], env_vars: SETTINGS };
    return [
      jsonEdit(join(folder, 'hooks.json'), hookEntries('codex', target, events, commandHook)),
      tomlEdit(join(folder, 'config.toml'), 'mcp_servers.planhold', server),
      ...skillIn(folder),
    ];
  },
};
