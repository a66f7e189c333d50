// What the gate is told after a tool has run.
import type { GateEvent } from '../../plan/api/gate.ts';
import { worksOnPlan } from './shell-effect.ts';
import { commandOf, firstText, OWN_TOOL, type ToolUse } from './tool-use.ts';

const PLAN_ID = /(?:\/plans\/|\()(p[a-z0-9]{11})(?![\w-])/;

/** A plan that the agent submits or works on, by MCP or from the shell, becomes the one that holds it. */
export function afterUse(use: ToolUse, output: unknown): GateEvent {
  const verb = OWN_TOOL.exec(use.tool)?.[1];
  const command = use.kind === 'shell' ? commandOf(use) : '';
  if (verb === 'where_am_i' || (!verb && !worksOnPlan(command))) return { type: 'result' };
  const printed = typeof output === 'string' ? output : JSON.stringify(output ?? '');
  const named = firstText(use.input, 'plan_id') ?? command.match(/planhold (?:revise|start|run) (\S+)/)?.[1];
  return { type: 'result', plan: named?.match(/p[a-z0-9]{11}$/)?.[0] ?? PLAN_ID.exec(printed)?.[1] };
}
