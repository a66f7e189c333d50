import { join } from 'node:path';
import { jsonEdit } from '../settings/file-edits.ts';
import { type HookSetup, hookEntries, mcpServer, shellProbe, skillIn } from '../settings/setup.ts';

export const setup: HookSetup = {
  name: 'Cursor',
  programs: ['cursor', 'cursor-agent'],
  probe: shellProbe('preToolUse', 'Shell'),
  leftToDo: ['Start Cursor again, and switch the "planhold" MCP server on in its settings.'],
  edits(target) {
    const folder = join(target.project ?? target.home, '.cursor');
    const events = {
      blocking: ['preToolUse'],
      informing: ['postToolUse', 'postToolUseFailure', 'beforeSubmitPrompt', 'stop', 'sessionEnd'],
    };
    const hooks = hookEntries('cursor', target, events, (command, timeout, blocks) => ({
      command,
      timeout,
      ...(blocks && { failClosed: true }),
    }));
    return [
      jsonEdit(join(folder, 'hooks.json'), [{ at: ['version'], value: 1, keep: true }, ...hooks]),
      jsonEdit(join(folder, 'mcp.json'), [mcpServer(target)]),
      ...skillIn(folder),
    ];
  },
};
