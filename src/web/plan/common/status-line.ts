import type { Presence } from '../../../plan/api/live.ts';
import { validConfirmation } from '../../../plan/model/confirmation.ts';
import { runOf } from '../../../plan/model/runs.ts';
import type { PlanState, StepRun } from '../../../plan/model/state.ts';
import { isClosed, openDependencies } from '../../../plan/model/status.ts';
import { counted, stepsNamed } from '../../../plan/text/wording.ts';
import { idOf } from '../../../plan/views/plan-view.ts';
import { observedOf } from '../../../plan/views/run-view.ts';
import { doneText } from '../../ui/PlanStatus.tsx';
import { durationText } from '../../ui/time.tsx';
import type { Tone } from '../../ui/tone.ts';
import { firstConfirmer, isAskedFor } from '../context/decision.ts';

const SILENCE_MS = 5 * 60_000;

export interface StatusLine {
  text: string;
  tone: Tone;
}

/** The word for a status, where its usual one would mislead. */
export function specialStatusWord(run: StepRun): string | undefined {
  if (run.skippedBy) return 'Skipped';
  return run.status === 'failed' && run.failure?.declined ? 'Declined' : undefined;
}

function whileRunning(run: StepRun, beat: Presence['heartbeats'][string] | undefined, now: number): StatusLine {
  const started = run.startedAt ?? '';
  const heard = beat && beat.at >= started ? beat : undefined;
  const quietFor = now - Date.parse(heard?.at ?? started);
  const note = heard?.note ? `: ${heard.note}` : '';
  const ago = quietFor < 60_000 ? 'just now' : `${durationText(quietFor)} ago`;
  if (quietFor >= SILENCE_MS) return { text: `Silent for ${durationText(quietFor)}${note}`, tone: 'caution' };
  return { text: heard ? `Heartbeat ${ago}${note}` : `Started ${ago}`, tone: 'neutral' };
}

/** One line of detail on a step's status, such as "After step 2". */
export function statusLineOf(state: PlanState, presence: Presence, uid: string, now: number): StatusLine | null {
  const run = runOf(state, uid);
  const named = (uids: readonly string[]): string => stepsNamed(uids.map((other) => idOf(state, other)));
  const replacements = state.graph.replacedBy.get(uid);
  if (run.progress) return { text: doneText(run.progress), tone: 'neutral' };
  if (firstConfirmer(state, uid)) return { text: 'Waiting for a second reviewer', tone: 'caution' };
  if (isAskedFor(state, uid)) return { text: 'Waiting for your confirmation', tone: 'caution' };
  if (run.flagged) return { text: 'Built on a step that has since failed', tone: 'caution' };
  if (replacements) return { text: `Replaced by ${named(replacements)}`, tone: 'neutral' };
  if (run.status === 'failed' && run.failure?.handedBack) {
    return { text: `Handed back to the agent. It had failed: ${run.failure.reason}`, tone: 'accent' };
  }
  if (run.status === 'failed') return { text: run.failure?.reason ?? '', tone: 'danger' };
  if (run.status === 'in_progress') return whileRunning(run, presence.heartbeats[uid], now);
  if (run.unverified) return { text: 'Reported done, without evidence', tone: 'caution' };
  if (run.status !== 'pending' || isClosed(state)) return null;
  const work = observedOf(state, uid, presence.run);
  if (work) {
    const files = work.files.length > 0 ? ` in ${counted(work.files.length, 'file')}` : '';
    const doing = work.current ? presence.run?.running?.summary : undefined;
    return {
      text: doing ? `Now: ${doing}` : `Seen, not reported: ${counted(work.calls, 'changing call')}${files}`,
      tone: 'neutral',
    };
  }
  const open = openDependencies(state, uid);
  const confirmed = validConfirmation(run) ? 'Confirmed. ' : '';
  return {
    text: `${run.failure ? 'To be tried again. ' : ''}${confirmed}${open.length > 0 ? `After ${named(open)}` : 'Next up'}`,
    tone: 'neutral',
  };
}
