import type { GateEvent } from '../../plan/api/gate.ts';
import { sha256Hex } from '../../plan/text/hash.ts';

/** How Claude Code, and people, hand an approved plan to a new conversation. */
const HANDS_OVER_PLAN = /^\s*Implement the following plan[:.]?/i;
/** Claude Code adds this paragraph after the plan. */
const CLOSING_PARAGRAPH = '\nIf you need specific details from before exiting plan mode';

export function promptHash(prompt: unknown): string {
  return sha256Hex(String(prompt).trim());
}

export function promptEvent(prompt: unknown): GateEvent {
  if (typeof prompt !== 'string') return { type: 'prompt' };
  const plan = HANDS_OVER_PLAN.test(prompt)
    ? prompt.replace(HANDS_OVER_PLAN, '').split(CLOSING_PARAGRAPH)[0]
    : undefined;
  return { type: 'prompt', hash: promptHash(prompt), text: prompt, plan };
}
