// What may leave the agent's machine of a prompt, an output or a script.
import type { GateEvent } from '../../plan/api/gate.ts';
import { maskSecrets } from '../../plan/text/secrets.ts';
import { clipped } from '../../plan/text/wording.ts';

const MOST_CHARACTERS = 600;
const EXIT_CODE = /^Exit code \d+/;

/** Masked before it is cut, so that no part of a secret is left. */
export function excerpt(text: string | undefined): string | undefined {
  return text?.trim() ? clipped(maskSecrets(text.trim()).text, MOST_CHARACTERS) : undefined;
}

function errorEnd(error: string, sendsCode: boolean): string | undefined {
  const status = EXIT_CODE.exec(error)?.[0] ?? '';
  const output = sendsCode ? maskSecrets(error.slice(status.length).trim()).text.slice(-MOST_CHARACTERS) : '';
  return [status, output].filter(Boolean).join(': ') || undefined;
}

/** `sendsCode`: the server is on this machine, or the user connected with --send-code. */
export function fitToSend(event: GateEvent, sendsCode: boolean): GateEvent {
  if (event.type === 'prompt') return { ...event, text: sendsCode ? excerpt(event.text) : undefined };
  if (event.type === 'call')
    return { ...event, commands: event.commands?.filter(({ script }) => script === undefined) };
  if (event.type !== 'result' || !event.call?.error) return event;
  return { ...event, call: { ...event.call, error: errorEnd(event.call.error, sendsCode) } };
}

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** No address means the local server. */
export function isOnThisMachine(url: string | undefined): boolean {
  return !url || (URL.canParse(url) && LOOPBACK.test(new URL(url).hostname));
}
