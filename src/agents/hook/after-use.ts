// What the gate is told after a tool has run.
import type { CallResult, GateEvent } from '../../plan/api/gate.ts';
import { summaryOf } from './call-summary.ts';
import { worksOnPlan } from './shell-effect.ts';
import { commandOf, firstText, OWN_TOOL, type ToolUse } from './tool-use.ts';

/** A plan's id in its address, or in brackets after its title. */
const PRINTED_PLAN_ID = /(?:\/plans\/|\()(p[a-z0-9]{11})(?![\w-])/;
const PLAN_ARGUMENT = /planhold (?:revise|start|run) (\S+)/;
const ENDS_IN_PLAN_ID = /p[a-z0-9]{11}$/;

export type Ending = Pick<CallResult, 'outcome' | 'error' | 'exitCode' | 'said'>;

export function textOf(output: unknown): string {
  return typeof output === 'string' ? output : JSON.stringify(output ?? '');
}

/** `code` is anything but a number where the agent does not give the exit status. */
export function endingOf(code: unknown, output: unknown): Ending {
  if (typeof code !== 'number') return { outcome: 'unknown' };
  return code === 0
    ? { outcome: 'ok', exitCode: 0 }
    : { outcome: 'failed', exitCode: code, error: `Exit code ${code}\n${textOf(output)}` };
}

/** A plan that the agent submits or works on, by MCP or from the shell, becomes the one that holds it. */
function planWorkedOn(use: ToolUse, output: unknown): string | undefined {
  const verb = OWN_TOOL.exec(use.tool)?.[1];
  const command = use.kind === 'shell' ? commandOf(use) : '';
  if (verb === 'where_am_i' || (!verb && !worksOnPlan(command))) return undefined;
  const named = firstText(use.input, 'plan_id') ?? PLAN_ARGUMENT.exec(command)?.[1];
  return named?.match(ENDS_IN_PLAN_ID)?.[0] ?? PRINTED_PLAN_ID.exec(textOf(output))?.[1];
}

export function afterUse(use: ToolUse, output: unknown, ending: Ending): GateEvent & { type: 'result' } {
  const { tool, kind, durationMs } = use;
  const { id, paths, summary } = summaryOf(use);
  // Enough to record a read whose start was not. Any other call is refused unless the gate has seen it.
  const read = kind === 'read' && { tool, summary, paths, changes: false };
  return { type: 'result', plan: planWorkedOn(use, output), call: { id, durationMs, ...read, ...ending } };
}
