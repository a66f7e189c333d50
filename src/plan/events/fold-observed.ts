import { NO_STEP, type ObservedRun, type Usage, type Work } from '../model/observed.ts';
import { runOf, withRun } from '../model/runs.ts';
import type { PlanState } from '../model/state.ts';
import type { EventOf } from './events.ts';

export type ObservedEvent = EventOf<
  | 'turn_began'
  | 'turn_ended'
  | 'run_left'
  | 'work_observed'
  | 'call_moved'
  | 'changes_undone'
  | 'activity_sealed'
  | 'check_ran'
  | 'checks_outdated'
  | 'run_sent_back'
>;

function withUsage(before: Usage | null, more: Usage | undefined): Usage | null {
  if (!before || !more) return more ?? before;
  return {
    model: more.model ?? before.model,
    inputTokens: before.inputTokens + more.inputTokens,
    outputTokens: before.outputTokens + more.outputTokens,
  };
}

function withWork(run: ObservedRun, changed: Record<string, Work>): ObservedRun {
  const work = Object.entries({ ...run.work, ...changed }).filter(([, { calls }]) => calls > 0);
  return { ...run, work: Object.fromEntries(work) };
}

function withStaleChecks(run: ObservedRun): ObservedRun {
  return { ...run, checks: new Map([...run.checks].map(([text, result]) => [text, { ...result, isStale: true }])) };
}

export function foldObserved(run: ObservedRun, { type, data, actor }: ObservedEvent): ObservedRun {
  switch (type) {
    case 'turn_began':
      return { ...run, turn: 'working', leftBecause: null, prompt: data.prompt ?? run.prompt };
    case 'turn_ended':
      return {
        ...run,
        turn: 'idle',
        closingMessage: data.message,
        isSentBack: false,
        usage: withUsage(run.usage, data.usage),
        commit: data.commit ?? run.commit,
      };
    case 'run_left':
      return { ...run, turn: data.because === 'silent' ? 'idle' : 'ended', leftBecause: data.because };
    case 'work_observed': {
      const step = data.step ?? NO_STEP;
      const { prompt, filePrompts } = run;
      const asked =
        prompt === null
          ? []
          : data.files.filter((file) => !filePrompts.has(file)).map((file) => [file, prompt] as const);
      const worked = withWork(
        { ...run, restored: data.restored ?? run.restored },
        {
          [step]: { calls: data.calls, files: [...(run.work[step]?.files ?? []), ...data.files] },
        },
      );
      return asked.length > 0 ? { ...worked, filePrompts: new Map([...filePrompts, ...asked]) } : worked;
    }
    case 'call_moved':
      return withWork(run, data.work);
    case 'activity_sealed': {
      const counted = Object.entries(run.work).map(([step, { files, calls }]) => [
        step,
        { files, calls: data.calls[step] ?? calls },
      ]);
      return withWork(run, Object.fromEntries(counted));
    }
    case 'check_ran': {
      const checks = new Map(run.checks);
      const source = data.call === undefined ? { by: actor.name } : { call: data.call };
      if (data.result === null) checks.delete(data.check);
      else checks.set(data.check, { result: data.result, isStale: false, ...source });
      return { ...run, checks };
    }
    case 'changes_undone': {
      const restored = run.restored.filter((path) => !data.paths?.includes(path));
      return withStaleChecks(withWork({ ...run, restored }, data.work));
    }
    case 'checks_outdated':
      return withStaleChecks(run);
    case 'run_sent_back':
      return { ...run, isSentBack: true };
  }
}

export function foldAccepted(state: PlanState, { data, at, actor }: EventOf<'run_accepted'>): PlanState {
  let next = { ...state, observed: { ...state.observed, isAccepted: true } };
  for (const uid of data.completed) {
    next = withRun(next, uid, {
      status: 'completed',
      attempts: Math.max(runOf(next, uid).attempts, 1),
      flagged: false,
      endedAt: at,
    });
  }
  for (const uid of data.cancelled) next = withRun(next, uid, { status: 'cancelled', skippedBy: actor, endedAt: at });
  return next;
}
