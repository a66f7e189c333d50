// What the gate is told before a tool runs.
import type { GateEvent, ToolCall } from '../../plan/api/gate.ts';
import type { Hazard } from '../../shell/analysis.ts';
import { withSlashes } from '../../shell/core/paths.ts';
import { judgeOwnFile } from '../../shell/hazards/own-files.ts';
import { judgeTool } from '../../shell/judge-tool.ts';
import { shellLine } from '../../shell/quote.ts';
import { isPlanFile } from './agent-folders.ts';
import { summaryOf } from './call-summary.ts';
import { inspectLine, machineContext, masked } from './inspect-line.ts';
import { stepRunBy } from './shell-effect.ts';
import { commandOf, firstText, OWN_TOOL, type ToolUse } from './tool-use.ts';

/** `mcp__server__tool`, `MCP:tool`, Gemini's `mcp_server_tool`, OpenClaw's `server__tool` and OpenCode's `server_tool`. */
const SERVER_PREFIX = /^(?:.*(?:__|:)|(?:mcp_)?[^_]+_)/;
/** The agents' own tools for their sub-agents and schedules, whose names only look like an MCP tool's. */
const BUILT_IN = /^(?:multi_agent|collaboration|sessions_|send_|apply_patch$)/;
/** Gemini CLI's agents that only read, as its own plan mode allows them. */
const RESEARCH_AGENTS = ['codebase_investigator', 'cli_help'];

type Judged = Pick<ToolCall, 'changes' | 'command' | 'commands' | 'isOpaque' | 'scripts'> & { hazards: Hazard[] };

/** On Windows an agent's shell is PowerShell, unless the tool's name says that it is Bash. */
function dialectOf(tool: string): ToolUse['dialect'] {
  return tool === 'PowerShell' || (process.platform === 'win32' && tool.toLowerCase() !== 'bash')
    ? 'powershell'
    : 'bash';
}

/** A tool that is neither the agent's shell nor one of its plain reads and edits. */
async function judgeOther({ tool, input, cwd }: ToolUse, folder: string): Promise<Judged> {
  if (tool === 'invoke_agent') return { changes: !RESEARCH_AGENTS.includes(String(input.agent_name)), hazards: [] };
  const isMcp = SERVER_PREFIX.test(tool) && !BUILT_IN.test(tool);
  const named = isMcp ? judgeTool(tool.replace(SERVER_PREFIX, ''), input) : { changes: true, hazards: [] };
  const words = [input.command, input.cmd].find(Array.isArray)?.map(String);
  const line = words ? shellLine(words) : firstText(input, 'command', 'cmd', 'commandLine', 'cli_command');
  const hazards = named.hazards.map(masked);
  if (line === undefined) return { ...named, hazards, command: firstText(input, 'sql', 'query', 'statement') };
  const shell = await inspectLine(line, cwd, folder);
  // Spans count in `command`, which is not this call's action.
  const found = shell.hazards.map(({ span, ...hazard }) => hazard);
  return { ...shell, command: line, changes: named.changes || shell.changes, hazards: [...hazards, ...found] };
}

/** Nothing for Planhold's own tools, which the server judges when they reach it. */
export async function beforeUse(use: ToolUse): Promise<GateEvent | undefined> {
  const { tool, input, kind, cwd } = use;
  if (OWN_TOOL.test(tool)) return undefined;
  const { id, folder, paths, isPatch, summary } = summaryOf(use);
  if (kind === 'shell') {
    const command = commandOf(use);
    const dialect = use.dialect ?? dialectOf(tool);
    const found = await inspectLine(command, cwd, folder, dialect);
    return { type: 'call', id, tool, action: command, command, folder, ...found, runs: stepRunBy(command) };
  }
  const isEdit = kind === 'write' || isPatch;
  const writesPlan = isEdit && paths.length > 0 && paths.every((path) => isPlanFile(path, cwd));
  const judged: Judged =
    kind === 'other' && !isPatch
      ? await judgeOther(use, folder)
      : { changes: kind !== 'read' && !writesPlan, hazards: [] };
  const context = judged.changes && paths.length > 0 ? machineContext(cwd) : undefined;
  const own = context ? paths.flatMap((path) => judgeOwnFile(context, withSlashes(path), kind === 'other') ?? []) : [];
  return {
    type: 'call',
    id,
    tool,
    action: `${tool} ${JSON.stringify(input)}`,
    folder,
    paths,
    isEdit,
    ...judged,
    hazards: [...judged.hazards, ...own.map(masked)],
    summary,
  };
}
