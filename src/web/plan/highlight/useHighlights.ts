// What the graph and the list highlight: a search, a spotlight, a comparison, or the effects of a failure.
// When none is active, a step's event causes no work here.
import { useMemo, useState } from 'react';
import { ancestorsOf, indexSteps } from '../../../plan/model/graph.ts';
import type { Comment } from '../../../plan/model/schema.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { counted } from '../../../plan/text/wording.ts';
import type { Decorations, StepDecoration } from '../../graph/scene/decorations.ts';
import type { LivePlan } from '../../live/plan-feed.ts';
import { type Comparison, compare, type Range, stepsOfBoth } from './comparison.ts';
import { partOf, withGraph } from './drawn-plan.ts';
import { countChoices, type Filter, NO_FILTER, stepsMatching } from './filter.ts';
import { failureMarksOf, type SpotlightName, spotlightOf } from './spotlight.ts';

export interface Highlights {
  filter: Filter;
  setFilter: (filter: Filter) => void;
  spotlight: SpotlightName | null;
  setSpotlight: (name: SpotlightName | null) => void;
  /** What the spotlight found, in words. */
  caption: string | undefined;
  comparison: Comparison | null;
  setRange: (range: Range | null) => void;
  /** Shows what failing this step would do. */
  previewFailure: (uid: string | null) => void;
  /** The steps that filter and spotlight leave, in the plan's order. Null where neither is on. */
  found: string[] | null;
  /** What the graph draws. */
  drawnPlan: PlanState;
  decorations: Decorations | undefined;
}

const DIMMED: StepDecoration = { dimmed: true };

/** A second review opens on what changed since the last approval, or else since the plan was sent back. */
function rangeToReview({ state, log }: LivePlan): Range | null {
  const from = state.approvedRevision ?? log.decidedRevision;
  if (!state.review || state.outcome || from === undefined) return null;
  const isRevised = state.revisions.slice(from).some(({ edit }) => !edit);
  return isRevised ? { from, to: state.revision } : null;
}

function commentMarks(comments: readonly Comment[]): Map<string, StepDecoration> {
  const counts = new Map<string, number>();
  for (const { step, state } of comments) if (step && state === 'open') counts.set(step, (counts.get(step) ?? 0) + 1);
  return new Map([...counts].map(([uid, count]) => [uid, { badge: counted(count, 'comment') }]));
}

function useComparison(plan: LivePlan): Pick<Highlights, 'comparison' | 'setRange'> {
  const { state, log } = plan;
  // A new revision or decision resets the choice, so that an old comparison is not mistaken for the current one.
  const moment = `${state.revision}:${state.lastReviewSeq}`;
  const [choice, setChoice] = useState<{ moment: string; range: Range | null }>();
  const { from = 0, to = 0 } = (choice?.moment === moment ? choice.range : rangeToReview(plan)) ?? {};
  const comparison = useMemo(() => {
    const [before, after] = [log.contents.get(from), log.contents.get(to)];
    return before && after ? compare({ from, to }, before, after) : null;
  }, [log, from, to]);
  return { comparison, setRange: (range) => setChoice({ moment, range }) };
}

/** `failing` is the step whose "Mark failed" dialog is open. */
export function useHighlights(plan: LivePlan, selected: string | null, failing: string | undefined): Highlights {
  const { state, log } = plan;
  const { graph, comments } = state;
  const [filter, setFilter] = useState(NO_FILTER);
  const [spotlight, setSpotlight] = useState<SpotlightName | null>(null);
  const [hovered, previewFailure] = useState<string | null>(null);
  const { comparison, setRange } = useComparison(plan);

  const centre = spotlight === 'chain' ? null : selected;
  const lit = useMemo(() => spotlight && spotlightOf(spotlight, graph, centre), [spotlight, graph, centre]);
  const isFiltered = filter.text.trim() !== '' || countChoices(filter) > 0;
  const found = useMemo(() => {
    if (!isFiltered && !lit) return null;
    const steps = isFiltered ? stepsMatching(state, filter) : graph.steps;
    return steps.map(({ uid }) => uid).filter((uid) => !lit || lit.marks.has(uid));
  }, [graph, filter, lit, filter.status.length > 0 && state.runs]);

  const assumedFailed = failing ?? (hovered === selected ? hovered : null);
  const failureMarks = useMemo(
    () => (assumedFailed && graph.positionOf.has(assumedFailed) ? failureMarksOf(state, assumedFailed) : null),
    [assumedFailed, assumedFailed && state],
  );

  // With unsaved edits, draw the edited plan. Drawing the compared revisions would hide the edits.
  const isEdited = state.content !== log.contents.get(state.revision);
  const near = spotlight === 'neighbourhood' ? lit : null;
  const drawn = useMemo(() => {
    if (near) return partOf(graph, near.marks);
    return comparison && !isEdited ? indexSteps(stepsOfBoth(comparison)) : null;
  }, [graph, near, comparison, isEdited]);
  const drawnPlan = useMemo(() => (drawn ? withGraph(state, drawn) : state), [state, drawn]);

  const decorations = useMemo((): Decorations | undefined => {
    const steps = failureMarks
      ? new Map(failureMarks)
      : new Map([...commentMarks(comments), ...(comparison?.marks ?? [])]);
    if (found && !failureMarks) {
      // A folded group stands for the steps inside it.
      const kept = new Set(found.flatMap((uid) => [uid, ...ancestorsOf(graph, uid)]));
      for (const { uid } of (drawn ?? graph).steps) {
        const mark = lit?.marks.get(uid) ?? { tone: 'accent' };
        steps.set(uid, kept.has(uid) ? { ...steps.get(uid), ...mark } : DIMMED);
      }
    }
    const edges = failureMarks ? undefined : (lit?.edges ?? comparison?.edges);
    return steps.size > 0 ? { steps, edges, opensOn: comparison?.marks.keys().next().value } : undefined;
  }, [graph, drawn, comments, comparison, found, lit, failureMarks]);

  const caption = lit?.caption;
  return {
    filter,
    setFilter,
    spotlight,
    setSpotlight,
    caption,
    comparison,
    setRange,
    previewFailure,
    found,
    drawnPlan,
    decorations,
  };
}
