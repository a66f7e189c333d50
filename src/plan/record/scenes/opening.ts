// The goal, and the plan as it was put forward.
import { allSteps, leafSteps } from '../../model/runs.ts';
import type { PlanState } from '../../model/state.ts';
import { counted, numeral } from '../../text/wording.ts';
import type { Recording } from '../recording.ts';
import { fitting, MOST, passage, passages, rowOf, type Scene } from './scene.ts';

/** With more than this, the goal leaves no room for the plan beside it. */
const SHORT_GOAL = 260;
const MOST_GOAL_SCENES = 3;
/** Two columns, less the room of the headline above them. */
const PLAN_COLUMNS = 1.6;
const MOST_IRREVERSIBLE = 4;

/** A long plan is shown by its top level. Of a long level, the irreversible steps are kept. */
function outlineOf(state: PlanState, columns: number): NonNullable<Scene['steps']> {
  const leaves = leafSteps(state);
  const top = allSteps(state).filter(({ content }) => content.parent === null);
  const level = fitting(leaves, columns).size < leaves.length && top.length > 1 ? top : leaves;
  const irreversible = level.filter(({ content }) => content.irreversible).slice(0, MOST_IRREVERSIBLE);
  const shown = fitting([...irreversible, ...level], columns);
  const rows = level.filter((step) => shown.has(step)).map((step) => rowOf(state, step, true));
  return { rows, rest: level.length > rows.length ? `and ${numeral(level.length - rows.length)} more` : '' };
}

export function openingOf(recording: Recording): Scene[] {
  const state = recording.at(1);
  const { title, goal } = state.content.fields;
  const leaves = leafSteps(state);
  const irreversible = leaves.filter(({ content }) => content.irreversible).length;
  const size =
    state.source.format === 'prompts'
      ? `No plan was written. The user gave ${counted(leaves.length, 'prompt')}`
      : `A plan of ${counted(leaves.length, 'step')}${irreversible > 0 ? `, of which ${irreversible} cannot be undone` : ''}`;
  const origin = recording.last.imported?.isTranscript ? ['From a transcript: Planhold did not hold this run.'] : [];
  const [words = '', ...more] = goal.trim() === title.trim() ? [] : passages(goal, MOST.goal, MOST_GOAL_SCENES);
  const common = { tone: 'accent', position: 1 } as const;
  const first: Scene = {
    ...common,
    key: 'goal',
    kind: 'goal',
    label: 'The goal',
    headline: passage(title, MOST.headline),
    words: words || undefined,
  };

  const hasRoomBeside = words.length + first.headline.length <= SHORT_GOAL && fitting(leaves, 1).size === leaves.length;
  if (hasRoomBeside) return [{ ...first, lines: [`${size}.`, ...origin], steps: outlineOf(state, 1) }];
  return [
    { ...first, lines: origin },
    ...more.map((part, at) => ({ ...first, key: `goal ${at + 2}`, label: 'The goal, continued', words: part })),
    { ...common, key: 'plan', kind: 'plan', label: 'The plan', headline: size, steps: outlineOf(state, PLAN_COLUMNS) },
  ];
}
