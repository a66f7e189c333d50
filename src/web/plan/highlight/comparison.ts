// Compares two revisions, and gives the marks that the graph draws for the differences.
import type { PlanContent } from '../../../plan/model/content.ts';
import { diffContent, type PlanDiff, type StepChange } from '../../../plan/model/diff.ts';
import type { StepContent } from '../../../plan/model/step-fields.ts';
import { interleaved } from '../../../plan/revision/overlay-file.ts';
import { type Decoration, edgeKey, type StepDecoration } from '../../graph/scene/decorations.ts';

export interface Range {
  from: number;
  to: number;
}

export interface Comparison extends Range {
  before: PlanContent;
  after: PlanContent;
  diff: PlanDiff;
  /** By uid, without steps that were only renumbered. */
  marks: Map<string, StepDecoration>;
  edges: Map<string, Decoration>;
}

function markOf({ fields, after }: StepChange): StepDecoration | undefined {
  if (fields.includes('dropped') && after.dropped) return { tone: 'danger', badge: 'Removed' };
  const substantial = fields.filter((field) => field !== 'id');
  if (substantial.length === 0) return undefined;
  const onlyWiring = substantial.every((field) => field === 'dependsOn' || field === 'parent');
  return { tone: 'accent', badge: onlyWiring ? 'Rewired' : 'Changed' };
}

export function compare(range: Range, before: PlanContent, after: PlanContent): Comparison {
  const diff = diffContent(before, after);
  const marks = new Map<string, StepDecoration>();
  const edges = new Map<string, Decoration>();
  const markEdges = (step: StepContent, other: StepContent | null, tone: Decoration['tone']): void => {
    const shared = new Set(other?.dependsOn);
    for (const uid of step.dependsOn) if (!shared.has(uid)) edges.set(edgeKey(uid, step.uid), { tone });
  };
  for (const step of diff.added) {
    marks.set(step.uid, { tone: 'done', badge: 'Added' });
    markEdges(step, null, 'done');
  }
  for (const step of diff.removed) {
    marks.set(step.uid, { tone: 'danger', badge: 'Removed' });
    markEdges(step, null, 'danger');
  }
  for (const change of diff.changed) {
    const mark = markOf(change);
    if (mark) marks.set(change.after.uid, mark);
    markEdges(change.after, change.before, 'done');
    markEdges(change.before, change.after, 'danger');
  }
  return { ...range, before, after, diff, marks, edges };
}

/** The later revision, with the steps and edges that it lost put back. */
export function stepsOfBoth({ before, after, diff }: Comparison): StepContent[] {
  const byUid = new Map(after.steps.map((step) => [step.uid, step]));
  for (const step of diff.removed) byUid.set(step.uid, { ...step, dropped: true });
  for (const { before: old, after: step } of diff.changed) {
    byUid.set(step.uid, { ...step, dependsOn: [...new Set([...step.dependsOn, ...old.dependsOn])] });
  }
  const uidsOf = ({ steps }: PlanContent): string[] => steps.map(({ uid }) => uid);
  return interleaved(uidsOf(after), uidsOf(before)).flatMap((uid) => byUid.get(uid) ?? []);
}
