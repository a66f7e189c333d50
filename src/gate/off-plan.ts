// Rule 32: under "Hold it to the plan", a change outside the plan's files needs a yes.
import type { ToolCall } from '../plan/api/gate.ts';
import { listed } from '../plan/text/wording.ts';
import { isIncidental, isPlanned, namesFiles, strayFiles } from '../plan/views/drift.ts';
import type { Judgement } from './judgement.ts';

export interface Stray {
  /** A yes adds them to the plan. */
  files: string[];
  reason: string;
}

/** A command's stray write is known only afterwards, so it holds the next change. */
export function strayOf(gate: Judgement, call: ToolCall): Stray | undefined {
  const plans = gate.governing.map(({ state }) => state);
  const held = plans.filter((state) => (state.isHeldToPlan || gate.policy.holdToPlan) && namesFiles(state));
  if (!call.changes || held.length === 0) return undefined;
  const isOff = (path: string): boolean => !plans.some((state) => isPlanned(state, path) || isIncidental(state, path));
  const edited = call.isEdit ? (call.paths ?? []).filter(isOff) : [];
  const written = held.flatMap((state) => strayFiles(state).map(({ path }) => path)).filter(isOff);
  const files = [...new Set([...edited, ...written])];
  if (files.length === 0) return undefined;
  const reasons = [
    edited.length > 0 && `It edits ${listed(edited)}, which the plan does not name.`,
    written.length > 0 && `An earlier call changed ${listed(written)}, which the plan does not name.`,
    `A yes adds ${files.length === 1 ? 'that file' : 'those files'} to the plan.`,
  ];
  return { files, reason: reasons.filter(Boolean).join(' ') };
}
