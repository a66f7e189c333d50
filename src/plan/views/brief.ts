// The instructions for carrying out one step. Every list is capped, so a brief costs the same in any plan.
import { standingComments } from '../model/comments.ts';
import { ancestorsOf, contentOf, isGroup } from '../model/graph.ts';
import { runOf, stepOf } from '../model/runs.ts';
import type { StepStatus } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import type { StepContent } from '../model/step-fields.ts';
import { clipped, counted } from '../text/wording.ts';
import { commentLine, section } from './next-message.ts';
import { withStepId } from './plan-view.ts';

const MOST_STEPS = 20;
const MOST_ITEMS = 12;
const LONGEST_LINE = 300;
const LONGEST_TEXT = 4000;

const STATUS_WORDS: Record<StepStatus, string> = {
  pending: 'to do',
  in_progress: 'running',
  completed: 'done',
  failed: 'failed',
  cancelled: 'cancelled',
};

function list<Item>(title: string, items: readonly Item[], describe: (item: Item) => string): string {
  const lines = items.slice(0, MOST_ITEMS).map((item) => clipped(describe(item), LONGEST_LINE));
  return section(title, items.length > MOST_ITEMS ? [...lines, `and ${items.length - MOST_ITEMS} more`] : lines);
}

function stepLine(state: PlanState, { uid, id, title }: StepContent, own: string): string {
  const status = uid === own ? 'YOUR STEP' : STATUS_WORDS[runOf(state, uid).status];
  return `${isGroup(state.graph, uid) ? 'Group' : 'Step'} ${id} [${status}] ${clipped(title, LONGEST_LINE)}`;
}

/** All the steps of a short plan, and of a long one those around this step. */
function outline(state: PlanState, uid: string): string {
  const { steps, positionOf } = state.graph;
  const from = Math.max(0, Math.min((positionOf.get(uid) ?? 0) - MOST_STEPS / 2, steps.length - MOST_STEPS));
  const shown = steps.slice(from, from + MOST_STEPS);
  const later = steps.length - from - shown.length;
  return section('Steps:', [
    ...(from > 0 ? [`(${from} before these)`] : []),
    ...shown.map((step) => stepLine(state, step, uid)),
    ...(later > 0 ? [`(${later} after these)`] : []),
  ]);
}

function reviewerNotes(state: PlanState, uid: string): string {
  const own = new Set([uid, contentOf(state.graph, uid).replaces, ...ancestorsOf(state.graph, uid)]);
  const notes = standingComments(state).filter(({ step, kind }) => !step || own.has(step) || kind === 'answer');
  const lines = notes.slice(-MOST_ITEMS).map((note) => clipped(commentLine(withStepId(state, note)), LONGEST_TEXT));
  const earlier = notes.length - lines.length;
  return section('From the reviewer:', earlier > 0 ? [`(${earlier} earlier; "next" has them all)`, ...lines] : lines);
}

function assignment(state: PlanState, uid: string): string {
  const { content, run } = stepOf(state, uid);
  const failure = run.failure ?? (content.replaces ? runOf(state, content.replaces).failure : null);
  const note = run.confirmations.at(-1)?.comment;
  return [
    `Do only step ${content.id} now: ${content.title}`,
    content.description,
    content.tool && `Tool: ${content.tool}`,
    content.risk && `Risk: ${content.risk}`,
    content.waitsFor && `First wait for: ${content.waitsFor}`,
    failure && `An earlier try failed: ${failure.reason}`,
    content.irreversible && 'It is irreversible. Act only once its start has succeeded, and only as confirmed.',
    run.action && `Action: ${run.action}`,
    note && `Note with the confirmation: ${note}`,
    content.doneWhen && `Complete it with evidence that: ${content.doneWhen}`,
    'Leave every other step alone. When this one ends, complete it or fail it.',
  ]
    .flatMap((line) => (line ? clipped(line, LONGEST_TEXT) : []))
    .join('\n');
}

export function stepBrief(state: PlanState, uid: string): string {
  const { title, goal, doneWhen, assumptions, apis, files, risks } = state.content.fields;
  const { completed, total, cancelled, replaced } = state.progress;
  const head = [
    `Plan "${title}": ${completed} of ${counted(total - cancelled - replaced, 'step')} done.`,
    goal && `Goal: ${goal}`,
    doneWhen && `Done when: ${doneWhen}`,
  ];
  return [
    head.flatMap((line) => (line ? clipped(line, LONGEST_TEXT) : [])).join('\n'),
    list('Assumptions:', assumptions, (assumption) => assumption),
    outline(state, uid),
    list('It builds on:', contentOf(state.graph, uid).dependsOn, (other) => {
      const { content, run } = stepOf(state, other);
      return `${stepLine(state, content, uid)}${run.evidence ? `: ${run.evidence}` : ''}`;
    }),
    list('APIs:', apis, (api) => [api.name, api.versionRequirement, api.purpose].filter(Boolean).join('; ')),
    list('Files:', files, ({ path, changeType }) => (changeType ? `${path} (${changeType})` : path)),
    list('Risks:', risks, (risk) => [risk.risk, risk.severity, risk.mitigation].filter(Boolean).join('; ')),
    reviewerNotes(state, uid),
    assignment(state, uid),
  ]
    .filter(Boolean)
    .join('\n\n');
}
