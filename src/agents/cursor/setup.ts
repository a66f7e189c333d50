import { join } from 'node:path';
import { jsonEdit } from '../settings/file-edits.ts';
import { type HookSetup, hookEntries, mcpServer, shellProbe, skillIn } from '../settings/setup.ts';

export const setup: HookSetup = {
  name: 'Cursor',
  programs: ['cursor', 'cursor-agent'],
  probe: shellProbe('preToolUse', 'Shell'),
  leftToDo: ['Start Cursor again, and switch the "planhold" MCP server on in its settings.'],
  edits(place) {
    const folder = join(place.project ?? place.home, '.cursor');
    const events = { guarding: ['preToolUse'], telling: ['postToolUse', 'beforeSubmitPrompt'] };
    const hooks = hookEntries('cursor', place, events, (command, timeout, guards) => ({
      command,
      timeout,
      ...(guards && { failClosed: true }),
    }));
    return [
      jsonEdit(join(folder, 'hooks.json'), [{ at: ['version'], value: 1, keep: true }, ...hooks]),
      jsonEdit(join(folder, 'mcp.json'), [mcpServer(place)]),
      ...skillIn(folder),
    ];
  },
};
