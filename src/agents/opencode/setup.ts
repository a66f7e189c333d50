import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { jsonEdit, ownFile } from '../settings/file-edits.ts';
import { type HookSetup, hookWords, shellProbe, skillIn } from '../settings/setup.ts';
import { openCodePlugin } from './plugin.ts';

export const setup: HookSetup = {
  name: 'OpenCode',
  programs: ['opencode'],
  probe: shellProbe('before', 'bash'),
  leftToDo: ['Start OpenCode again.'],
  edits(target) {
    const { project, home, env, planhold } = target;
    const folder = project
      ? join(project, '.opencode')
      : join(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode');
    const settings = join(project ?? folder, 'opencode.json');
    return [
      ownFile(join(folder, 'plugins', 'planhold.js'), openCodePlugin(hookWords('opencode', target))),
      jsonEdit(existsSync(`${settings}c`) ? `${settings}c` : settings, [
        { at: ['mcp', 'planhold'], value: { type: 'local', command: [...planhold, 'mcp'] } },
      ]),
      ...skillIn(folder),
    ];
  },
};
