// What happens to one running step: act, verify, report.
import type { PlanholdClient } from '../client/api.ts';
import { PlanholdError } from '../client/errors.ts';
import type { Step } from '../plan/model/schema.ts';
import { maskSecrets } from '../plan/text/secrets.ts';
import { clipped, sentence } from '../plan/text/wording.ts';
import { type CheckResult, type Executor, reasonOf, subtaskOf } from './executor.ts';
import { Refusal } from './world.ts';

export interface Mission {
  client: PlanholdClient;
  plan: string;
  executor: Executor;
  signal: AbortSignal;
  say: (line: string) => void;
}

/** A failure with this prefix is never retried or substituted. The prefix is stored, so it survives a restart. */
export const REFUSED = 'The executor refused:';

const HEARTBEAT_MS = 5000;
const LONGEST_REPORT = 10_000;

export async function report(
  { client, plan, signal, say }: Mission,
  step: Step,
  { holds, text }: CheckResult,
): Promise<void> {
  const { uid, attempts: attempt } = step;
  const words = clipped(maskSecrets(text).text, LONGEST_REPORT);
  const options = { signal, retryMs: Infinity };
  try {
    if (holds) await client.complete(plan, uid, { evidence: words, attempt }, options);
    else await client.fail(plan, uid, { reason: words, attempt }, options);
    say(`Step ${step.id} ${holds ? 'is verified' : 'failed'}. ${words}`);
  } catch (error) {
    // A reviewer has settled the step meanwhile.
    if (!(error instanceof PlanholdError) || error.status !== 409) throw error;
    say(error.message);
  }
}

async function actAndVerify({ client, plan, executor, signal }: Mission, step: Step): Promise<CheckResult> {
  const subtask = subtaskOf(step);
  let beat: Promise<unknown> | undefined;
  const beats = setInterval(() => {
    beat ??= executor
      .progress(subtask)
      .then((note) => client.heartbeat(plan, step.uid, { note: note && clipped(note, 2000) }, { retryMs: 0 }))
      .catch(() => {})
      .finally(() => (beat = undefined));
  }, HEARTBEAT_MS);
  try {
    const said = await executor.act(subtask);
    const { holds, text } = await executor.check(subtask);
    const progress = await executor.progress(subtask);
    const parts = [text, progress && `Progress: ${sentence(progress)}`, said && `The executor said: ${sentence(said)}`];
    return { holds, text: parts.filter(Boolean).join(' ') };
  } catch (error) {
    signal.throwIfAborted();
    const lead = error instanceof Refusal ? REFUSED : 'The action failed:';
    return { holds: false, text: `${lead} ${sentence(reasonOf(error))}` };
  } finally {
    clearInterval(beats);
  }
}

/** With `checkFirst`, nothing is done if the condition already holds: a failed try may have worked after all. */
export async function carryOut(mission: Mission, step: Step, checkFirst: boolean): Promise<void> {
  const before = checkFirst ? await mission.executor.check(subtaskOf(step)) : undefined;
  if (before?.holds) return report(mission, step, { holds: true, text: `${before.text} No action was needed.` });
  // The check failed, so acting now might repeat an action that already worked.
  if (before?.holds === null) return report(mission, step, before);
  return report(mission, step, await actAndVerify(mission, step));
}

/** A step that an earlier runner left running. It is never acted on here. */
export async function settleInterrupted(mission: Mission, step: Step, note = ''): Promise<void> {
  const { holds, text } = await mission.executor.check(subtaskOf(step));
  await report(mission, step, { holds, text: `The runner was stopped during this step. ${text} ${note}`.trim() });
}
