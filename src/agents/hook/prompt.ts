import { planHandedOver } from '../../formats/transcripts/conventions.ts';
import type { GateEvent } from '../../plan/api/gate.ts';
import { sha256Hex } from '../../plan/text/hash.ts';

export function promptHash(prompt: unknown): string {
  return sha256Hex(String(prompt).trim());
}

export function promptEvent(prompt: unknown): GateEvent {
  if (typeof prompt !== 'string') return { type: 'prompt' };
  const plan = planHandedOver(prompt);
  return { type: 'prompt', hash: promptHash(prompt), text: prompt, plan };
}
