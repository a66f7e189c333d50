// What may leave the agent's machine of a prompt, an output or a script.
import { sep } from 'node:path';
import type { GateEvent, ToolCall } from '../../plan/api/gate.ts';
import { sha256Hex } from '../../plan/text/hash.ts';
import { maskSecrets } from '../../plan/text/secrets.ts';
import { clipped } from '../../plan/text/wording.ts';
import { pathWithin, withSlashes } from '../../shell/core/paths.ts';

const MOST_CHARACTERS = 600;
const LONGEST_MESSAGE = 4000;
const EXIT_CODE = /^Exit code \d+/;

/** Masked before it is cut, so that no part of a secret is left. */
export function excerpt(text: string | undefined, most = MOST_CHARACTERS): string | undefined {
  return text?.trim() ? clipped(maskSecrets(text.trim()).text, most) : undefined;
}

function errorEnd(error: string, sendsCode: boolean): string | undefined {
  const status = EXIT_CODE.exec(error)?.[0] ?? '';
  const output = sendsCode ? maskSecrets(error.slice(status.length).trim()).text.slice(-MOST_CHARACTERS) : '';
  return [status, output].filter(Boolean).join(': ') || undefined;
}

/** Paths become relative to the project, and those outside it are left out. */
function relativeTo<Call extends Pick<ToolCall, 'paths' | 'summary'>>(root: string | undefined, call: Call): Call {
  if (root === undefined) return { ...call, paths: undefined };
  const folder = withSlashes(root);
  return {
    ...call,
    paths: call.paths?.flatMap((path) => pathWithin(folder, withSlashes(path)) || []),
    summary: call.summary?.replaceAll(`${root}${sep}`, ''),
  };
}

function fitCall(call: ToolCall, sendsCode: boolean): ToolCall {
  const commands = call.commands?.filter(({ script }) => script === undefined);
  // A reviewer must read an edit that waits for them. Any other is told apart by its hash.
  const hidesText = call.isEdit && !sendsCode && !call.hazards?.length;
  const action = hidesText ? `${call.tool} ${call.summary} (${sha256Hex(call.action).slice(0, 32)})` : call.action;
  return { ...call, commands, action, hazards: call.hazards?.map(({ discard: _, ...hazard }) => hazard) };
}

/** `sendsCode`: the server is on this machine, or the user connected with --send-code. */
export function fitToSend(event: GateEvent, sendsCode: boolean, root: string | undefined): GateEvent {
  const words = (text: string | undefined, most?: number): string | undefined =>
    sendsCode ? excerpt(text, most) : undefined;
  if (event.type === 'prompt') return { ...event, text: words(event.text, LONGEST_MESSAGE) };
  if (event.type === 'stop') return { ...event, message: words(event.message, LONGEST_MESSAGE) };
  if (event.type === 'call') return { type: 'call', ...fitCall(relativeTo(root, event), sendsCode) };
  if (event.type !== 'result' || !event.call) return event;
  const { error, said } = event.call;
  return {
    ...event,
    call: { ...relativeTo(root, event.call), error: error && errorEnd(error, sendsCode), said: words(said) },
  };
}

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** No address means the local server. */
export function isOnThisMachine(url: string | undefined): boolean {
  return !url || (URL.canParse(url) && LOOPBACK.test(new URL(url).hostname));
}
