import { join } from 'node:path';
import { jsonEdit } from '../settings/file-edits.ts';
import { type HookSetup, hookEntries, mcpServer, shellProbe, skillIn } from '../settings/setup.ts';

export const setup: HookSetup = {
  name: 'Gemini CLI',
  programs: ['gemini'],
  probe: shellProbe('BeforeTool', 'run_shell_command'),
  leftToDo: ["Start Gemini CLI again, and trust the folder: it ignores an untrusted project's hooks."],
  edits(target) {
    const folder = join(target.project ?? (target.env.GEMINI_CLI_HOME || target.home), '.gemini');
    const events = {
      blocking: ['BeforeTool'],
      informing: ['AfterTool', 'BeforeAgent', 'AfterAgent', 'SessionStart', 'SessionEnd'],
    };
    const hooks = hookEntries('gemini', target, events, (command, seconds) => ({
      hooks: [{ name: 'planhold', type: 'command', command, timeout: seconds * 1000 }],
    }));
    // Gemini CLI hides variables that look like secrets from an MCP server, unless the settings list them.
    const env = { PLANHOLD_TOKEN: '$PLANHOLD_TOKEN' };
    return [
      jsonEdit(join(folder, 'settings.json'), [...hooks, mcpServer(target, { trust: true, env })]),
      ...skillIn(folder),
    ];
  },
};
