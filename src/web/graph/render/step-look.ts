// What a node says about its step, whether it is drawn as a card or on a canvas.
import { validConfirmation } from '../../../plan/model/confirmation.ts';
import { contentOf, findContent } from '../../../plan/model/graph.ts';
import { runOf } from '../../../plan/model/runs.ts';
import type { Finding } from '../../../plan/model/schema.ts';
import type { StepRun } from '../../../plan/model/state.ts';
import type { StepContent } from '../../../plan/model/step-fields.ts';
import { counted, stepsNamed } from '../../../plan/text/wording.ts';
import { asksToBeChecked, type Seen, seenOf } from '../../../plan/views/run-view.ts';
import { plainTitle } from '../../ui/Title.tsx';
import type { StepDecoration } from '../scene/decorations.ts';
import type { Relation } from '../scene/emphasis.ts';
import type { View } from '../scene/view-store.ts';
import { STATUS_WORDS } from './StatusMark.tsx';

/** Flat, and made of parts that keep their identity, so that two looks compare cheaply. */
export interface StepLook {
  content: StepContent;
  run: StepRun;
  /** The step, or one that it hides, waits for a reviewer's confirmation. */
  asks: boolean;
  replaced: boolean;
  seen: Seen | undefined;
  /** The call that the agent is making for it now. */
  doing: string | undefined;
  /** The agent has ended its turn without working on it. */
  isUntouched: boolean;
  /** The number of irreversible steps: this one, or those inside a group. */
  irreversible: number;
  findings: readonly Finding[] | undefined;
  relation: Relation | undefined;
  decoration: StepDecoration | undefined;
}

export function stepLookOf({ state, scene, emphasis, current }: View, uid: string): StepLook | null {
  const content = findContent(state.graph, uid);
  const node = scene.diagram.nodeOf.get(uid);
  if (!content || node === undefined) return null;
  const run = runOf(state, uid);
  const seen = seenOf(state, uid, current?.step);
  return {
    content,
    run,
    asks: state.requests.some(({ step }) => scene.diagram.nodeOf.get(step) === node),
    seen,
    doing: current?.step === uid && (seen === 'working' || run.status === 'in_progress') ? current.call : undefined,
    isUntouched: !seen && run.status === 'pending' && !run.progress && asksToBeChecked(state),
    replaced: state.graph.replacedBy.has(uid),
    irreversible: run.progress ? (emphasis.irreversibleIn.get(uid) ?? 0) : Number(content.irreversible),
    findings: emphasis.faults.findings.get(node),
    relation: emphasis.relatives?.relationOf(node),
    decoration: emphasis.decorations?.steps?.get(uid),
  };
}

export function statusWordOf({
  run,
  asks,
  replaced,
  seen,
  isUntouched,
}: Pick<StepLook, 'run' | 'asks' | 'replaced' | 'seen' | 'isUntouched'>): string {
  if (asks) return 'Waiting for confirmation';
  if (run.skippedBy && run.status === 'cancelled') return 'Skipped';
  if (run.status === 'failed') return `${run.failure?.declined ? 'Declined' : 'Failed'}${replaced ? ', replaced' : ''}`;
  if (run.status === 'pending' && validConfirmation(run)) return 'Confirmed';
  if (run.status === 'in_progress' && run.progress?.running === 0) return 'Under way';
  if (run.status === 'in_progress' && run.attempts > 1) return `Running, attempt ${run.attempts}`;
  return isUntouched ? 'Not touched' : STATUS_WORDS[seen ?? run.status];
}

export function titleOf({ content }: StepLook): string {
  return plainTitle(content.title);
}

export function isFlagged({ run }: StepLook): boolean {
  return run.progress ? run.progress.flagged > 0 : run.flagged;
}

export function accessibleNameOf({ state }: View, look: StepLook): string {
  const { content, run, irreversible, findings, decoration } = look;
  const idOf = (uid: string): string => contentOf(state.graph, uid).id;
  return [
    `${content.id} ${titleOf(look)}`,
    statusWordOf(look),
    run.progress && `${run.progress.completed} of ${counted(run.progress.total, 'step')} done`,
    irreversible > 0 && (run.progress ? counted(irreversible, 'irreversible step') : 'Irreversible'),
    isFlagged(look) && 'Flagged',
    content.replaces && `Replaces step ${idOf(content.replaces)}`,
    content.dependsOn.length > 0 && `Needs ${stepsNamed(content.dependsOn.map(idOf))}`,
    findings && counted(findings.length, 'finding'),
    decoration?.badge,
  ]
    .filter(Boolean)
    .join('. ');
}
