// Why a call needs a yes: a guard, a hazard or a policy.

import type { ToolCall } from '../plan/api/gate.ts';
import { matchesGuard } from '../plan/guards/match.ts';
import type { GuardOrigin } from '../plan/model/held-calls.ts';
import { isAllowedBy, policyReason } from '../plan/model/policy.ts';
import type { Policy } from '../plan/model/team.ts';
import type { Hazard, SimpleCommand, Span } from '../shell/analysis.ts';
import type { Judgement } from './judgement.ts';
import { strayOf } from './off-plan.ts';
import { type ProjectGuard, projectGuardsOf } from './project-guards.ts';

export interface Grounds {
  guards: GuardOrigin[];
  guardedSpans: Span[];
  hazards: Hazard[];
  /** The files outside the plan that a yes adds to it. */
  addsFiles?: string[];
  /** For the reviewer and the model. Absent where the call needs no yes. */
  reason?: string;
  /** An admin may choose not to be asked about this call again. */
  isAllowable: boolean;
}

const NEVER_ALLOWED = new Set(['uncommitted', 'planhold']);

export function guardsFor(gate: Judgement): ProjectGuard[] {
  const own = gate.plans.map(({ state }) => state);
  const others = gate.input.guards.filter(
    ({ origin: { plan }, isFulfilled }) =>
      !own.some(({ id }) => id === plan) && (!isFulfilled || gate.conversation.earlier.includes(plan)),
  );
  return [...own.flatMap(projectGuardsOf), ...others];
}

export function folderOf({ request }: Judgement, call: ToolCall): string | undefined {
  return call.folder ?? request.workspace?.folder;
}

function isAllowed(hazard: Hazard, call: ToolCall, folder: string | undefined, policy: Policy): boolean {
  if (NEVER_ALLOWED.has(hazard.kind)) return false;
  const isExactly = policy.allowances?.some(
    (one) =>
      one.action === call.action &&
      one.tool === call.tool &&
      one.folder === folder &&
      one.scriptsHash === (call.scripts?.hash ?? ''),
  );
  if (isExactly) return true;
  if (!call.commands) return isAllowedBy(policy.allowTools, [call.tool]);
  // A pattern excuses only the command that it describes, not the rest of the line.
  const [start, end] = hazard.span ?? [0, Infinity];
  const commands = call.commands.filter(({ span, changes }) => changes && span[0] < end && start < span[1]);
  return (
    commands.length > 0 && commands.every(({ program, args }) => isAllowedBy(policy.allowCommands, [program, ...args]))
  );
}

function guardReason({ step, stepTitle, planTitle, fate }: GuardOrigin): string {
  return `It runs the command of irreversible step ${step} ("${stepTitle}") of the plan "${planTitle}"${fate ? `. That step ${fate}` : ''}.`;
}

export function groundsFor(gate: Judgement, call: ToolCall): Grounds {
  const { policy } = gate;
  const { tool, command, changes, details } = call;
  const matched = (changes ? guardsFor(gate) : []).filter(
    ({ pattern, origin }) => matchesGuard(pattern, call) || details?.guards.includes(origin.key),
  );
  const guards = matched.map(({ origin }) => origin);
  const isGuarded = (one: SimpleCommand): boolean =>
    matched.some(
      ({ pattern }) =>
        pattern.kind === 'command' && matchesGuard(pattern, { ...call, commands: [one], isOpaque: false }),
    );
  const unwrapped = call.commands?.map(({ program, args }) => [program, ...args].join(' ')) ?? [];
  const demanded =
    [command, ...unwrapped]
      .map((action) => policyReason(policy, { tool: tool.replaceAll('__', ' '), action }))
      .find(Boolean) ?? policyReason(policy, { tool });
  // Once a run is over, what it wrote is the user's.
  const running = gate.governing.flatMap(({ id, state }) => (state.outcome ? [] : id));
  const all = (call.hazards ?? []).filter(
    ({ kind, writtenBy = '' }) => kind !== 'uncommitted' || !running.includes(writtenBy),
  );
  const isAllowable = guards.length === 0 && demanded === undefined;
  const hazards = isAllowable ? all.filter((hazard) => !isAllowed(hazard, call, folderOf(gate, call), policy)) : all;
  const stray = strayOf(gate, call);
  const reasons = [guards[0] && guardReason(guards[0]), hazards[0]?.effect, demanded, stray?.reason].filter(Boolean);
  return {
    guards,
    guardedSpans: call.commands?.filter(isGuarded).map(({ span }) => span) ?? [],
    hazards,
    addsFiles: stray?.files,
    reason: reasons.length > 0 ? reasons.join(' ') : undefined,
    isAllowable: isAllowable && !stray && hazards.length > 0 && hazards.every(({ kind }) => !NEVER_ALLOWED.has(kind)),
  };
}
