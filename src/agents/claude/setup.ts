import { join } from 'node:path';
import { jsonEdit } from '../settings/file-edits.ts';
import { commandHook, type HookSetup, hookEntries, mcpServer, shellProbe, skillIn } from '../settings/setup.ts';

export const setup: HookSetup = {
  name: 'Claude Code',
  programs: ['claude'],
  probe: shellProbe('PreToolUse', 'Bash'),
  leftToDo: ['Start Claude Code again. In a project, accept the "planhold" MCP server when it asks.'],
  edits(target) {
    const { project, home, env } = target;
    const folder = project ? join(project, '.claude') : env.CLAUDE_CONFIG_DIR || join(home, '.claude');
    const events = { blocking: ['PreToolUse'], informing: ['PostToolUse', 'PostToolUseFailure', 'UserPromptSubmit'] };
    const ownTools = {
      at: ['permissions', 'allow'],
      item: 'mcp__planhold',
      isOurs: (item: unknown) => item === 'mcp__planhold',
    };
    return [
      jsonEdit(join(folder, project ? 'settings.local.json' : 'settings.json'), [
        ...hookEntries('claude', target, events, commandHook),
        ownTools,
      ]),
      jsonEdit(project ? join(project, '.mcp.json') : join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'), [
        mcpServer(target),
      ]),
      ...skillIn(folder),
    ];
  },
};
