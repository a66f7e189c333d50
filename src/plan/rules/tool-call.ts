// Rules 21 to 23: what an agent's hook reports, and which of its tool calls may go ahead.

import type { Todo, ToolCall } from '../api/gate.ts';
import { irreversibleCommandReason } from '../checks/irreversible-command.ts';
import { policyReason } from '../model/policy.ts';
import { allSteps, runOf } from '../model/runs.ts';
import type { PlanState, StepState } from '../model/state.ts';
import { isReady } from '../model/status.ts';
import type { Policy } from '../model/team.ts';
import { maskedLine } from '../views/call-asks.ts';
import { declinedCall, passUnplanned } from './held-calls.ts';
import { holdOn } from './holds.ts';
import { applyReports, type Report } from './reports.ts';
import { openReview } from './review.ts';
import { start } from './start.ts';
import type { Transaction } from './transaction.ts';

export interface CallCommand extends ToolCall {
  type: 'call';
  worker?: string;
  /** The uid of the irreversible step that the agent's to-do list has in progress. */
  announced?: string;
  promptedAt: string;
  /** A further try inside one wait. */
  isRetry?: boolean;
}

type AnnouncedCall = ToolCall & Pick<CallCommand, 'announced' | 'worker'>;

export type HookCommand = { type: 'attach'; agent: string; mustReview: boolean } | { type: 'todos'; todos: Todo[] };

const LONGEST_NOTE = 300;

/** Why this call needs a confirmation whatever the plan says, if it does. */
export function ownReason({ tool, command, changes }: ToolCall, policy: Policy): string | undefined {
  const plain = changes && command ? irreversibleCommandReason(command) : null;
  return (
    plain ?? policyReason(policy, { tool: tool.replace(/__/g, ' '), action: command }) ?? policyReason(policy, { tool })
  );
}

function leavesOf(state: PlanState): StepState[] {
  return allSteps(state).filter(({ content, run }) => !run.progress && !state.graph.replacedBy.has(content.uid));
}

/** Whether the step's text quotes this command, or names this tool. */
function mentions({ content }: StepState, { command, tool }: ToolCall): boolean {
  if (command === undefined) {
    const named = content.tool?.replaceAll('`', '') ?? '';
    return named.includes('_') && (tool === named || tool.endsWith(`_${named}`));
  }
  const quoted = [...`${content.title}\n${content.description}`.matchAll(/`([^`\n]+)`/g)].map(([, text]) => text);
  const words = ` ${command.replace(/[\s;&|()]+/g, ' ')} `;
  return [...quoted, content.tool?.replaceAll('`', '')].some(
    (text) => text && /[ /]/.test(text) && words.includes(` ${text.replace(/[\s;&|()]+/g, ' ').trim()} `),
  );
}

/** The irreversible step that this call would carry out. */
function stepFor(state: PlanState, steps: StepState[], call: AnnouncedCall, isPlain: boolean): StepState | undefined {
  const open = steps.filter(({ run }) => run.status === 'pending' || run.status === 'failed');
  const held = open.filter(({ content }) => content.irreversible);
  const stated =
    held.find(({ run }) => run.action === call.action) ?? held.find(({ content }) => content.uid === call.announced);
  if (stated) return stated;
  const isRoutine = !isPlain && steps.some((step) => !step.content.irreversible && mentions(step, call));
  const named = isRoutine ? [] : held.filter((step) => mentions(step, call));
  const program = call.command?.trim().split(/\s/)[0];
  const byProgram = isPlain
    ? held.filter(({ content }) => content.tool === program && isReady(state, content.uid))
    : [];
  return (
    named.find(({ content }) => isReady(state, content.uid)) ??
    named[0] ??
    (byProgram.length === 1 ? byProgram[0] : undefined)
  );
}

/** Of a conversation's several plans, the one with the highest claim judges the call (rule 25). */
export function claimOn(state: PlanState, call: AnnouncedCall): number {
  const steps = leavesOf(state);
  const running = steps.filter(({ run }) => run.status === 'in_progress');
  const claims = [
    running.length > 0,
    running.some(({ run }) => run.worker === call.worker),
    running.some(({ content }) => content.irreversible),
    state.heldCalls.some((held) => held.action === call.action && held.state !== 'used'),
    stepFor(state, steps, call, ownReason(call, {}) !== undefined) !== undefined,
    steps.some(({ content, run }) => content.irreversible && run.status !== 'completed' && run.action === call.action),
  ];
  return claims.lastIndexOf(true);
}

export function passCall(tx: Transaction, call: CallCommand): void {
  const { state } = tx;
  const { tool, action, promptedAt, worker } = call;
  let reason = ownReason(call, tx.policy);
  const hold = holdOn(state);
  if (hold && (call.changes || reason)) throw hold;
  const steps = leavesOf(state);
  const running = steps.filter(({ run }) => run.status === 'in_progress');
  const note = (uid: string, spends?: number): void =>
    tx.emit('tool_used', { step: uid, tool, summary: maskedLine(call.summary ?? action, LONGEST_NOTE), spends });

  if (call.changes) {
    // `planhold run` asks for that step's confirmation itself.
    const { runs } = call;
    if (runs?.plan === state.id && steps.some(({ content }) => content.id === runs.step && content.irreversible))
      return;
    const confirmed = running.find(({ content, run }) => {
      const given = run.confirmations.at(-1);
      const isUnspent = state.spentAttempts[content.uid] !== run.attempts;
      return given?.state === 'used' && given.attempt === run.attempts && given.action === action && isUnspent;
    });
    if (confirmed) {
      note(confirmed.content.uid, confirmed.run.attempts);
      return;
    }
    const step = stepFor(state, steps, call, reason !== undefined);
    if (step && canStandFor(state, step, call)) {
      const { uid } = step.content;
      const last = step.run.confirmations.at(-1);
      if (last?.state === 'declined' && (call.isRetry || last.at >= promptedAt)) throw declinedCall(last.comment);
      const since = call.isRetry ? state.seq - 1 : undefined;
      start(tx, { type: 'start', step: uid, action, worker, since, isRetry: call.isRetry });
      if (!tx.refusal) note(uid, runOf(tx.state, uid).attempts);
      return;
    }
    const during = running.find(({ content }) => content.irreversible);
    if (step) reason = `It matches irreversible step ${step.content.id}, whose earlier steps are not reported done.`;
    else if (during) reason ??= `Irreversible step ${during.content.id} is in progress.`;
  }
  if (reason) passUnplanned(tx, { tool, action, reason, worker: worker ?? null }, promptedAt);
  const current = running.find(({ run }) => worker !== undefined && run.worker === worker) ?? running.at(-1);
  if (current && !tx.refusal) note(current.content.uid);
}

/** A mere likeness to a step that is not yet due is for a person to judge. */
function canStandFor(state: PlanState, { content, run }: StepState, call: CallCommand): boolean {
  const isStated = run.action === call.action || content.uid === call.announced;
  return isStated || run.status === 'failed' || isReady(state, content.uid);
}

function comparable(title: string): string {
  return title
    .toLowerCase()
    .replace(/^\s*(?:step\s+[\w.]+\s*[:.)—-]|\d[\w.]*[:.)])\s+/, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

/** Each to-do with the step of its title; repeats go in order. */
export function matchTodos<Item extends { title?: string }>(
  state: PlanState,
  todos: readonly Item[],
): (StepState & { todo: Item })[] {
  const byTitle = new Map<string, StepState[]>();
  for (const step of leavesOf(state)) {
    const title = comparable(step.content.title);
    byTitle.set(title, [...(byTitle.get(title) ?? []), step]);
  }
  return todos.flatMap((todo) => {
    const { title = '' } = todo;
    const step = [title, title.split(/ [—–-] |: /)[0] ?? '']
      .map((text) => byTitle.get(comparable(text)))
      .find(Boolean)
      ?.shift();
    return step ? [{ ...step, todo }] : [];
  });
}

export function followHook(tx: Transaction, command: HookCommand): void {
  const { state } = tx;
  if (command.type === 'attach') {
    if (state.enforcedBy === null) tx.emit('hook_attached', { agent: command.agent });
    if (command.mustReview && !state.outcome && state.approvedRevision === null)
      openReview(tx, ['follows_closed_plan']);
    return;
  }
  if (state.outcome) return;
  // The hook lets nothing run under a hold or unconfirmed, so there "in progress" is only an intention.
  const isHeld = holdOn(state) !== undefined;
  const reports = matchTodos(state, command.todos).flatMap(({ content, run, todo: { status } }): Report[] => {
    if (status !== 'completed' && (status !== 'in_progress' || content.irreversible)) return [];
    if (run.status === 'failed' || (isHeld && run.status !== 'in_progress')) return [];
    return [{ uid: content.uid, status, reason: '' }];
  });
  applyReports(tx, reports, false);
}
