// Rule 22: whether a tool call may go ahead.
import type { ToolCall } from '../plan/api/gate.ts';
import { fateOf, fateOfStep, guardsOf } from '../plan/guards/guards.ts';
import { openConfirmation } from '../plan/model/confirmation.ts';
import { findContent } from '../plan/model/graph.ts';
import { type CallDetails, type HeldCall, isOpenCall } from '../plan/model/held-calls.ts';
import { Problem } from '../plan/model/problem.ts';
import { runOf, workSteps } from '../plan/model/runs.ts';
import type { PlanState } from '../plan/model/state.ts';
import { hasUnusedStepConfirmation, isCallConfirmed } from '../plan/rules/held-calls.ts';
import { sentence } from '../plan/text/wording.ts';
import { maskedLine } from '../plan/views/call-asks.ts';
import { type CallHashes, hashesOf } from './call-hashes.ts';
import { folderOf, type Grounds, groundsFor, guardsFor } from './grounds.ts';
import { refuseIfHeld, refuseIfOtherStore, refuseIfUnheard, waitOn } from './holds.ts';
import type { Judgement } from './judgement.ts';
import { keepNote, markObeyed, tell } from './news.ts';
import { finishRecord, makeRecord } from './records.ts';
import { type PlanStep, runningSteps, stepFor, stepUnderWay, whyAskAgain } from './step-for-call.ts';

export interface FoundCall {
  state: PlanState;
  held: HeldCall;
}

const LONGEST_NOTE = 300;
/** The log has a running step's first calls. The plan's activity has them all. */
const MOST_NOTES = 25;

export function heldCallsOf(gate: Judgement): FoundCall[] {
  return gate.plansAndRecords.flatMap((state) => state.heldCalls.map((held) => ({ state, held })));
}

/** A call that store version 1 held has no hashes. */
function isSame(held: HeldCall, call: ToolCall, hashes: CallHashes, by: keyof CallHashes): boolean {
  return held[by] === undefined ? held.tool === call.tool && held.action === call.action : held[by] === hashes[by];
}

/** The newest time that exactly this call was held, preferring one that is still open. */
export function findOwnCall(gate: Judgement, call: ToolCall, hashes: CallHashes): FoundCall | undefined {
  const same = heldCallsOf(gate).filter(({ held }) => isSame(held, call, hashes, 'callHash'));
  return (
    same.findLast(({ state, held }) => isOpenCall(held) && !state.outcome) ??
    same.toSorted((a, b) => Number(a.state.isLoneCall) - Number(b.state.isLoneCall)).at(-1)
  );
}

function noteCall(gate: Judgement, call: ToolCall, on?: PlanStep, spends?: number): void {
  const running = runningSteps(gate);
  const step =
    on ?? running.find(({ run }) => run.worker !== null && run.worker === gate.request.worker) ?? running.at(-1);
  if (!step || (spends === undefined && (step.state.notedCalls[step.content.uid] ?? 0) >= MOST_NOTES)) return;
  const summary = maskedLine(call.summary ?? call.action, LONGEST_NOTE);
  gate.execute(step.state.id, { type: 'note_call', step: step.content.uid, tool: call.tool, summary, spends });
}

function declined(gate: Judgement, state: PlanState, comment: string | null | undefined): Problem {
  markObeyed(gate, state);
  const detail = `The reviewer declined this call${comment ? `: ${sentence(comment)}` : '.'} Do not run it, in this or another form. Tell the user.`;
  return new Problem('declined', detail, { plan: state.id });
}

/** A call that waits is refused if the reviewer declines it or takes its step away. */
function refuseIfAnswered(gate: Judgement, { state, held }: FoundCall): void {
  if (held.state === 'declined') throw declined(gate, state, held.comment);
  if (held.state !== 'lapsed' || !held.step) return;
  const guard = guardsOf(state).find(
    ({ step, key }) => step.uid === held.step && held.guards?.some((one) => one.key === key),
  );
  const fate = guard ? fateOf(state, guard) : fateOfStep(state, held.step);
  if (!fate) return;
  const id = findContent(state.graph, held.step)?.id ?? guard?.step.id;
  const detail = `${id ? `Step ${id}` : 'Its step'} ${fate} while this call waited. Do not run it, in this or another form.\n\n${tell(gate, [state])}`;
  throw new Problem('declined', detail, { plan: state.id });
}

/** A no stands until the user's next prompt, or until the reviewer asks for the step to be tried again. */
function refuseIfDeclined(gate: Judgement, call: ToolCall, hashes: CallHashes, step: PlanStep | undefined): void {
  const isSincePrompt = (state: PlanState, seq: number): boolean => seq > (gate.conversation.promptSeqs[state.id] ?? 0);
  for (const { state, held } of heldCallsOf(gate)) {
    if (held.state !== 'declined' || !isSame(held, call, hashes, 'effectHash')) continue;
    const isRetried =
      held.step !== null &&
      held.startsStep &&
      state.graph.positionOf.has(held.step) &&
      runOf(state, held.step).status === 'pending';
    if (!isRetried && isSincePrompt(state, held.decidedSeq ?? 0)) throw declined(gate, state, held.comment);
  }
  const failure = step?.run.status === 'failed' ? step.run.failure : null;
  if (step && failure?.declined && isSincePrompt(step.state, failure.seq))
    throw declined(gate, step.state, failure.reason);
}

/** `planhold run` asks for its irreversible step's confirmation itself, and uses it up. */
function passesToPlanholdRun(gate: Judgement, call: ToolCall): boolean {
  const state = gate.governing.find(({ id }) => id === call.runs?.plan)?.state;
  const step = state && workSteps(state).find(({ content }) => content.irreversible && content.id === call.runs?.step);
  if (!state || !step || step.run.call !== null) return false;
  if (step.run.status !== 'in_progress') noteCall(gate, call, { ...step, state }, step.run.attempts + 1);
  return true;
}

/** Asks the hook for what only its machine knows. `guards` are to be matched against the commands in its scripts. */
function askForDetails(gate: Judgement, call: ToolCall): void {
  if (!gate.request.hasDetails || call.details) return;
  const guards = call.scripts ? guardsFor(gate).map(({ origin: { key }, pattern }) => ({ key, pattern })) : [];
  throw new Problem('details_needed', 'Send the call again, with its details.', { guards });
}

function detailsOf(gate: Judgement, call: ToolCall, hashes: CallHashes, grounds: Grounds, reason: string): CallDetails {
  const { worker = null, workspace, project } = gate.request;
  const folder = folderOf(gate, call);
  const isAllowable = grounds.isAllowable && reason === grounds.reason && folder !== undefined && project !== undefined;
  return {
    tool: call.tool,
    action: call.action,
    reason,
    worker,
    ...hashes,
    callId: call.id,
    folder,
    branch: workspace?.branch,
    prompt: gate.conversation.prompt,
    lastWords: call.details?.lastWords,
    hazards: grounds.hazards,
    guards: grounds.guards,
    addsFiles: grounds.addsFiles,
    guardedSpans: grounds.guardedSpans,
    ...(isAllowable && { allowable: { project, scriptsHash: call.scripts?.hash ?? '' } }),
  };
}

function awaitingYes(state: PlanState, { startsStep, step, reason }: HeldCall): Problem {
  const id = startsStep && !state.isLoneCall ? findContent(state.graph, step ?? '')?.id : undefined;
  const detail = id
    ? `Step ${id} is irreversible and awaits a reviewer's confirmation.`
    : `This call awaits a reviewer's confirmation. ${reason}`;
  return waitOn(state, 'awaiting_confirmation', detail);
}

/** A new call takes the place of one that only waits. It never takes a yes away, and a retry displaces nothing. */
function mayStart(gate: Judgement, { state, content, run }: PlanStep): boolean {
  if (run.status === 'in_progress') return false;
  if (run.call !== null && openConfirmation(run)) return false;
  return !gate.request.patient || !state.requests.some(({ step }) => step === content.uid);
}

function hold(gate: Judgement, call: CallDetails, step: PlanStep | undefined, own: FoundCall | undefined): Problem {
  const plan = step?.state ?? (stepUnderWay(gate) ?? runningSteps(gate).at(-1) ?? gate.governing.at(-1))?.state;
  const host = plan ?? (own?.state.isLoneCall && !own.state.outcome ? own.state : makeRecord(gate, call));
  const link = plan
    ? { step: step?.content.uid, startsStep: step && mayStart(gate, step) }
    : { step: host.content.steps[0]?.uid, startsStep: true };
  const state = gate.execute(host.id, { type: 'hold_call', call, ...link });
  return awaitingYes(state, state.heldCalls.at(-1) as HeldCall);
}

function useYes(gate: Judgement, call: ToolCall, { state, held }: FoundCall): void {
  gate.execute(state.id, { type: 'use_call', call: held.id, callId: call.id });
  if (!state.isLoneCall) return;
  markObeyed(gate, finishRecord(gate, state));
  if (held.comment) keepNote(gate, held.comment);
}

/** Returns if the call may go ahead, and throws the refusal otherwise. */
export function judgeCall(gate: Judgement, call: ToolCall): void {
  if (call.scripts && guardsFor(gate).length > 0) askForDetails(gate, call);
  const grounds = groundsFor(gate, call);
  if (call.changes || grounds.reason) {
    refuseIfOtherStore(gate);
    judgeChange(gate, call, grounds);
  } else noteCall(gate, call);
}

function judgeChange(gate: Judgement, call: ToolCall, grounds: Grounds): void {
  const hashes = hashesOf(gate, call);
  const own = findOwnCall(gate, call, hashes);
  if (own && gate.request.patient) refuseIfAnswered(gate, own);
  refuseIfHeld(gate);
  refuseIfUnheard(gate);
  if (passesToPlanholdRun(gate, call)) return;

  const { twoReviewers } = gate.policy;
  const step = stepFor(gate, call, grounds);
  const open = own && !own.state.outcome && isOpenCall(own.held) ? own : undefined;
  if (open && isCallConfirmed(open.held, twoReviewers)) {
    useYes(gate, call, open);
    noteCall(gate, call, step);
    return;
  }
  const underWay = stepUnderWay(gate);
  const inProgress = underWay && `Irreversible step ${underWay.content.id} is in progress.`;
  const carriesOut = step && `It carries out irreversible step ${step.content.id}.`;
  const reason = [inProgress, grounds.reason ?? (inProgress ? undefined : carriesOut)].filter(Boolean).join(' ');
  if (!reason) {
    // It waited for a guard that a reviewer has since ended.
    if (open) gate.execute(open.state.id, { type: 'withdraw_call', call: open.held.id });
    noteCall(gate, call);
    return;
  }

  const details = detailsOf(gate, call, hashes, grounds, reason);
  if (step && hasUnusedStepConfirmation(step.state, step.content.uid, twoReviewers)) {
    details.askedAgain = whyAskAgain(gate, step, call);
    if (!details.askedAgain) {
      gate.execute(step.state.id, { type: 'cover_call', call: details, step: step.content.uid });
      noteCall(gate, call, step);
      return;
    }
  }
  refuseIfDeclined(gate, call, hashes, step);
  if (open?.held.state === 'waiting') throw awaitingYes(open.state, open.held);
  // It has one yes, and the policy has since come to ask for two.
  if (open) gate.execute(open.state.id, { type: 'withdraw_call', call: open.held.id });
  askForDetails(gate, call);
  throw hold(gate, details, stepFor(gate, call, grounds), open ? undefined : own);
}
