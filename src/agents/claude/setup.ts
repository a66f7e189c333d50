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
import { QUICK_READS } from './tools.ts';

const isOurs = isOurHook('claude');
const EVENTS = {
  blocking: ['PreSkillShellCommand'],
  informing: ['PostToolUseFailure', 'UserPromptSubmit', 'SessionStart', 'SessionEnd', 'Interrupt'],
};
/** The tools whose calls usually wait. Each costs a second process, so edits and reads are left out. */
const NOTIFYING = 'Bash|PowerShell|ExitPlanMode|mcp__.*';

/** Two hooks on one event, the second known by its flag. */
function pair(event: string, main: object, flag: string, second: object): JsonEntry[] {
  const hasFlag = (item: unknown): boolean => JSON.stringify(item).includes(flag);
  return [
    { at: ['hooks', event], isOurs: (item) => isOurs(item) && !hasFlag(item), item: main },
    { at: ['hooks', event], isOurs: (item) => isOurs(item) && hasFlag(item), item: second },
  ];
}

function flaggedEntries(target: SetupTarget): JsonEntry[] {
  const waiter = {
    type: 'command',
    command: hookLine('claude', target, { flags: ['--handover'] }),
    timeout: HOOK_TIMEOUT_SECONDS,
    onFailure: 'block',
    // Claude Code adds "…", which must not join the address.
    statusMessage: `Planhold: if this waits, decide at ${target.inbox} `,
  };
  const quick = (matcher: string | undefined, flags: string[], more: object = {}): object => ({
    ...(matcher && { matcher }),
    hooks: [
      {
        type: 'command',
        command: hookLine('claude', target, { flags, blocks: false }),
        timeout: INFORMING_SECONDS,
        ...more,
      },
    ],
  });
  const reads = QUICK_READS.join('|');
  return [
    ...pair('PreToolUse', { hooks: [waiter] }, '--notify', quick(NOTIFYING, ['--notify'])),
    ...pair('PostToolUse', quick(`^(?!(?:${reads})$)`, []), '--quiet', quick(reads, ['--quiet'], { async: true })),
    ...pair(
      'Stop',
      quick(undefined, []),
      '--wake',
      quick(undefined, ['--wake'], { asyncRewake: true, timeout: HOOK_TIMEOUT_SECONDS }),
    ),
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
        ...flaggedEntries(target),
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
