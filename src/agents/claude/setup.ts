import { join } from 'node:path';
import { HOOK_TIMEOUT_SECONDS } from '../hook/timeouts.ts';
import { type JsonEntry, jsonEdit } from '../settings/file-edits.ts';
import {
  commandHook,
  type HookSetup,
  hookEntries,
  hookLine,
  INFORMING_SECONDS,
  isOurHook,
  mcpServer,
  type SetupTarget,
  shellProbe,
  skillIn,
} from '../settings/setup.ts';

const EVENTS = {
  blocking: ['PreSkillShellCommand'],
  informing: ['PostToolUse', 'PostToolUseFailure', 'UserPromptSubmit', 'SessionStart', 'Interrupt', 'Stop'],
};
/** The tools whose calls usually wait. Each costs a second process, so edits and reads are left out. */
const NOTIFYING = 'Bash|PowerShell|ExitPlanMode|mcp__.*';

function waitingEntries(target: SetupTarget): JsonEntry[] {
  const isOurs = isOurHook('claude');
  const isNotifier = (item: unknown): boolean => isOurs(item) && JSON.stringify(item).includes('--notify');
  const waiter = {
    type: 'command',
    command: hookLine('claude', target, { flags: ['--handover'] }),
    timeout: HOOK_TIMEOUT_SECONDS,
    onFailure: 'block',
    // Claude Code adds "…", which must not join the address.
    statusMessage: `Planhold: if this waits, decide at ${target.inbox} `,
  };
  const quick = (matcher: string, flags: string[]): object => ({
    matcher,
    ...commandHook(hookLine('claude', target, { flags, blocks: false }), INFORMING_SECONDS, false),
  });
  return [
    { at: ['hooks', 'PreToolUse'], isOurs: (item) => isOurs(item) && !isNotifier(item), item: { hooks: [waiter] } },
    { at: ['hooks', 'PreToolUse'], isOurs: isNotifier, item: quick(NOTIFYING, ['--notify']) },
    { at: ['hooks', 'PermissionRequest'], isOurs, item: quick('ExitPlanMode', ['--handover']) },
  ];
}

export const setup: HookSetup = {
  name: 'Claude Code',
  programs: ['claude'],
  probe: shellProbe('PreToolUse', 'Bash'),
  leftToDo: ['Start Claude Code again. In a project, accept the "planhold" MCP server when it asks.'],
  edits(target) {
    const { project, home, env } = target;
    const folder = project ? join(project, '.claude') : env.CLAUDE_CONFIG_DIR || join(home, '.claude');
    const ownTools = {
      at: ['permissions', 'allow'],
      item: 'mcp__planhold',
      isOurs: (item: unknown) => item === 'mcp__planhold',
    };
    return [
      jsonEdit(join(folder, project ? 'settings.local.json' : 'settings.json'), [
        ...waitingEntries(target),
        ...hookEntries('claude', target, EVENTS, commandHook),
        ownTools,
      ]),
      jsonEdit(project ? join(project, '.mcp.json') : join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'), [
        mcpServer(target),
      ]),
      ...skillIn(folder),
    ];
  },
};
