// The texts by which a run can be found. Secrets, patches and the outputs of calls are not among them.
import { type ActivityEntry, isCall } from '../api/activity.ts';
import type { PlanEvent } from '../events/events.ts';
import type { PlanSummary } from '../model/schema.ts';
import { commandsIn } from '../text/quoted-commands.ts';
import { maskBeforeCut } from '../text/secrets.ts';

export type MatchKind = NonNullable<PlanSummary['match']>['kind'];

type Texts = Partial<Record<MatchKind, readonly (string | null | undefined)[]>>;

export interface Searchable {
  /** Unique within the plan. */
  part: string;
  kind: MatchKind;
  text: string;
}

const MOST_CHARACTERS = 8000;

/** This runs as a plan is stored, so only the start of a large one is looked through. */
const MOST_LOOKED_THROUGH = 200_000;

function commandsOfSteps(steps: readonly { description: string }[]): string[] {
  let room = MOST_LOOKED_THROUGH;
  return steps.flatMap(({ description }) => {
    const text = description.slice(0, room);
    room -= text.length;
    return text ? commandsIn(text) : [];
  });
}

function textsOfEvent({ type, data }: PlanEvent): Texts {
  switch (type) {
    case 'plan_created':
    case 'plan_revised': {
      // Store version 1 has neither a step's files nor checks.
      const { files = [], checks = [] } = data.fields;
      return {
        file: [...files.map(({ path }) => path), ...data.steps.flatMap((step) => step.files ?? [])],
        command: [...checks.map(({ command }) => command), ...commandsOfSteps(data.steps)],
      };
    }
    case 'step_started':
    case 'confirmation_requested':
    case 'call_held':
      return { command: [data.action] };
    case 'tool_used':
      return { command: [data.summary] };
    case 'step_failed':
      return { reason: data.byCall ? [] : [data.reason] };
    case 'step_skipped':
    case 'plan_blocked':
      return { reason: [data.reason] };
    case 'note_added':
      return { note: [data.text] };
    case 'comment_added':
    case 'question_asked':
    case 'question_answered':
      return { comment: [data.text] };
    default:
      return 'comment' in data ? { comment: [data.comment] } : {};
  }
}

function textsOfEntry(entry: ActivityEntry): Texts {
  if (!isCall(entry)) return entry.kind === 'gap' ? {} : { message: [entry.text] };
  const isOnlyPaths = entry.paths.includes(entry.summary);
  return { command: isOnlyPaths ? [] : [entry.summary], file: entry.paths };
}

function searchablesOf(source: string, texts: Texts): Searchable[] {
  return Object.entries(texts).flatMap(([kind, lines]) => {
    let text = '';
    for (const line of new Set(lines))
      if (line && text.length < MOST_CHARACTERS) text += `${maskBeforeCut(line, MOST_CHARACTERS)}\n`;
    return text ? { part: `${source} ${kind}`, kind: kind as MatchKind, text: text.slice(0, MOST_CHARACTERS) } : [];
  });
}

export function searchablesOfEvent(event: PlanEvent): Searchable[] {
  return searchablesOf(`event ${event.seq}`, textsOfEvent(event));
}

export function searchablesOfEntry(entry: ActivityEntry): Searchable[] {
  return searchablesOf(`entry ${entry.seq}`, textsOfEntry(entry));
}
