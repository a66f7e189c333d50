// Claude Code's ExitPlanMode: how an approval in Planhold takes the place of its own dialog.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { type HookSettings, objectIn, type Payload, permissionDenial } from '../hook/adapter.ts';
import type { GateVerdict } from '../hook/ask-gate.ts';
import { firstText, type ToolInput } from '../hook/tool-use.ts';

const MODES = { accept_edits: 'acceptEdits', ask: 'default' };

export function planIn(input: ToolInput): string {
  const file = firstText(input, 'planFilePath');
  return firstText(input, 'plan') ?? (file ? readFileSync(file, 'utf8') : '');
}

/** Claude Code drops an "allow" that lacks the input. */
function approvedInput({ tool_input }: Payload, text: string | null | undefined): unknown {
  return text ? { ...objectIn(tool_input), plan: text } : tool_input;
}

/** Only PermissionRequest can set the mode. Under the SDK the host program answers that event, so it is not used. */
function handsOver({ handsOver, env }: HookSettings): boolean {
  return handsOver === true && !env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk');
}

export function replyBeforeExit(payload: Payload, verdict: GateVerdict, settings: HookSettings): object | undefined {
  if (!verdict.allowed) return permissionDenial(verdict.reason);
  if (handsOver(settings)) return undefined;
  const text = verdict.approved?.text;
  // After this reply Claude Code takes the plan from its file, and not from the input.
  const file = firstText(objectIn(payload.tool_input), 'planFilePath');
  if (text && file && existsSync(file)) writeFileSync(file, text);
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'allow',
      updatedInput: approvedInput(payload, text),
    },
  };
}

export function replyToPermissionRequest(payload: Payload, verdict: GateVerdict): object {
  const answer = (decision: object): object => ({
    hookSpecificOutput: { hookEventName: 'PermissionRequest', decision },
  });
  if (!verdict.allowed) return answer({ behavior: 'deny', message: verdict.reason });
  const { text, editMode } = verdict.approved ?? {};
  const updatedPermissions = editMode
    ? [{ type: 'setMode', mode: MODES[editMode], destination: 'session' }]
    : undefined;
  return answer({ behavior: 'allow', updatedInput: approvedInput(payload, text), updatedPermissions });
}
