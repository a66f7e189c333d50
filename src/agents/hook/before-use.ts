// What the gate is told before a tool runs.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { GateEvent } from '../../plan/api/gate.ts';
import { clipped } from '../../plan/text/wording.ts';
import { analyse } from '../../shell/analyse.ts';
import { projectRoot } from './project.ts';
import { changesNothing, stepRunBy } from './shell-effect.ts';
import { commandOf, firstText, OWN_TOOL, type ToolUse } from './tool-use.ts';

const PLAN_FILE = /\/(?:\.(?:claude|cursor|opencode|planhold)|\.gemini\/tmp\/.+|share\/opencode)\/plans\/[^/]+\.md$/;
const MAX_ACTION = 50_000;

/** A call too long to show is cut, and its hash keeps the confirmation exact. */
async function exact(action: string): Promise<string> {
  if (action.length <= MAX_ACTION) return action;
  const digest = (await import('node:crypto')).createHash('sha256').update(action).digest('hex');
  return `${clipped(action, MAX_ACTION)}\n[cut from ${action.length} characters with the SHA-256 ${digest}]`;
}

/** Nothing for Planhold's own tools, which the server judges when they reach it. */
export async function beforeUse(use: ToolUse): Promise<GateEvent | undefined> {
  const { tool, input, kind, cwd } = use;
  if (OWN_TOOL.test(tool)) return undefined;
  if (kind === 'shell') {
    const command = commandOf(use);
    const folder = resolve(cwd, firstText(input, 'workdir', 'dir_path', 'working_directory') ?? '.');
    const action = await exact(folder === resolve(cwd) ? command : `cd ${JSON.stringify(folder)} && ${command}`);
    const { hazards, commands, isOpaque } = analyse(command, { cwd: folder, root: projectRoot(cwd), home: homedir() });
    const changes = !changesNothing(command);
    return {
      type: 'call',
      tool,
      action,
      command,
      changes,
      runs: stepRunBy(command),
      folder,
      hazards,
      commands,
      isOpaque,
    };
  }
  const path = firstText(input, 'file_path', 'filePath', 'notebook_path', 'path');
  const isPlanFile = kind === 'write' && path !== undefined && PLAN_FILE.test(resolve(cwd, path).replaceAll('\\', '/'));
  const patched = firstText(input, 'command', 'patchText')
    ?.match(/(?<=^\*\*\* \w+ File: ).+/gm)
    ?.join(', ');
  return {
    type: 'call',
    tool,
    action: await exact(`${tool} ${JSON.stringify(input)}`),
    folder: resolve(cwd),
    hazards: [],
    changes: kind !== 'read' && !isPlanFile,
    command: kind === 'other' && !patched ? firstText(input, 'command', 'sql', 'query', 'statement') : undefined,
    summary: (path ?? patched ?? firstText(input, 'pattern', 'url', 'query', 'description'))?.slice(0, MAX_ACTION),
  };
}
