// Rule 26: the commands that a plan's irreversible steps guard.
import type { PlanContent } from '../model/content.ts';
import { findContent } from '../model/graph.ts';
import { runOf } from '../model/runs.ts';
import type { GuardChange, PlanState } from '../model/state.ts';
import type { StepContent } from '../model/step-fields.ts';
import { commandsIn, namedTool, type QuotedCommand, quotedCommands, quotedSql } from './quoted-commands.ts';

export type GuardPattern =
  | { kind: 'command'; program: string; args: (string | null)[]; rule?: string }
  | { kind: 'sql'; statement: string }
  | { kind: 'tool'; name: string }
  | { kind: 'action'; action: string };

export interface Guard {
  /** The same for two guards of the same command. */
  key: string;
  pattern: GuardPattern;
  /** The line that the step quotes, or the action that was stated for it. */
  text: string;
  /** The step as it was when it set this guard. */
  step: StepContent;
  isStated: boolean;
}

/** How a hook writes a call that is no shell line: the tool, then its input as JSON. */
const TOOL_ACTION = /^[\w:.-]+ \{/;

function guard(step: StepContent, text: string, pattern: GuardPattern): Guard {
  const words =
    pattern.kind === 'command' ? [pattern.program, ...pattern.args.map((arg) => arg ?? '*')] : Object.values(pattern);
  return { key: words.join(' '), pattern, text, step, isStated: false };
}

function commandGuards(step: StepContent, quoted: QuotedCommand[]): Guard[] {
  return quoted.map(({ line, command: { program, args }, rule }) =>
    guard(step, line, { kind: 'command', program, args, rule }),
  );
}

function hazardousElseAll(quoted: QuotedCommand[]): QuotedCommand[] {
  const hazardous = quoted.filter(({ rule }) => rule);
  return hazardous.length > 0 ? hazardous : quoted;
}

const routineKeys = new WeakMap<PlanContent, Set<string>>();

/** The commands that the plan's reversible steps quote, such as `npm test`. */
function routineKeysOf(content: PlanContent): Set<string> {
  let keys = routineKeys.get(content);
  if (!keys) {
    const reversible = content.steps.filter(({ irreversible }) => !irreversible);
    keys = new Set(reversible.flatMap((step) => commandGuards(step, quotedCommands(step))).map(({ key }) => key));
    routineKeys.set(content, keys);
  }
  return keys;
}

/** What this step guards by its own text. With none, a hook may not recognise the call that carries it out. */
export function guardsOfStep(step: StepContent, content?: PlanContent): Guard[] {
  const quoted = hazardousElseAll(quotedCommands(step));
  let commands = commandGuards(step, quoted);
  if (content && commands.length > 1 && !quoted[0]?.rule) {
    const own = commands.filter(({ key }) => !routineKeysOf(content).has(key));
    if (own.length > 0) commands = own;
  }
  const tool = namedTool(step);
  return [
    ...commands,
    ...quotedSql(step).map((statement) => guard(step, statement, { kind: 'sql', statement })),
    ...(tool ? [guard(step, tool, { kind: 'tool', name: tool })] : []),
  ];
}

function guardsOfAction(step: StepContent, action: string): Guard[] {
  const commands = TOOL_ACTION.test(action) ? [] : commandGuards(step, hazardousElseAll(commandsIn(action)));
  const guards = commands.length > 0 ? commands : [guard(step, action, { kind: 'action', action })];
  return guards.map((one) => ({ ...one, text: action, isStated: true }));
}

function replay(history: readonly GuardChange[]): Guard[] {
  const guards = new Map<string, Guard>();
  const remove = (isMeant: (guard: Guard) => boolean): void => {
    for (const [name, one] of guards) if (isMeant(one)) guards.delete(name);
  };
  for (const change of history) {
    if (change.kind === 'ended') remove(({ key }) => key === change.key);
    else if (change.kind === 'cleared') {
      // A command that the step no longer quotes stays guarded: the reviewer cleared the step as it now reads.
      const quoted = new Set(guardsOfStep(change.step).map(({ key }) => key));
      remove(({ step, key, isStated }) => step.uid === change.step.uid && (isStated || quoted.has(key)));
    } else {
      const added =
        change.kind === 'marked'
          ? guardsOfStep(change.step, change.content)
          : guardsOfAction(change.step, change.action);
      for (const one of added) {
        const name = `${one.step.uid} ${one.key}`;
        if (!one.isStated || !guards.has(name)) guards.set(name, one);
      }
    }
  }
  return [...guards.values()];
}

const replayed = new WeakMap<readonly GuardChange[], Guard[]>();

/** Every guard that the plan has set and no reviewer has ended, whatever became of its step or of the plan. */
export function guardsOf({ guardHistory, isDraft, imported }: PlanState): Guard[] {
  if (isDraft || imported) return [];
  const guards = replayed.get(guardHistory) ?? replay(guardHistory);
  replayed.set(guardHistory, guards);
  return guards;
}

/** Whether the step, as it now reads, still has this guard. */
export function isCurrent(state: PlanState, { step, key, isStated }: Guard): boolean {
  const now = findContent(state.graph, step.uid);
  if (!now) return false;
  if (!isStated) return now === step || guardsOfStep(now).some((other) => other.key === key);
  const { action } = runOf(state, step.uid);
  return action !== null && guardsOfAction(now, action).some((other) => other.key === key);
}

/** The step was confirmed and done, so the guard holds only in the plan's own conversation. */
export function isFulfilled(state: PlanState, one: Guard): boolean {
  if (!isCurrent(state, one)) return false;
  const { status, confirmations } = runOf(state, one.step.uid);
  return status === 'completed' && confirmations.at(-1)?.state === 'used';
}

/** How a step was taken out of the run, to end the sentence "Step 2 …". Null if it was not. */
export function fateOfStep(state: PlanState, uid: string): string | null {
  if (!findContent(state.graph, uid)) return 'was deleted';
  const { status, skippedBy, failure } = runOf(state, uid);
  if (skippedBy) return 'was skipped';
  if (status === 'cancelled') return 'was cancelled';
  if (state.graph.replacedBy.has(uid)) return 'was replaced';
  if (status !== 'failed') return null;
  return failure?.declined ? 'was declined' : 'was marked failed';
}

/** The same for a guard's step, which may also have been reworded, or have ended with its plan. */
export function fateOf(state: PlanState, one: Guard): string | null {
  const fate = fateOfStep(state, one.step.uid);
  if (fate) return fate;
  if (!one.isStated && !isCurrent(state, one)) return 'no longer has this command';
  if (runOf(state, one.step.uid).status === 'completed') return 'is done';
  return state.outcome ? `is in a plan that was ${state.outcome}` : null;
}
