// What a scene of a presentation holds. Every text and list has a bound, so that a scene fits one screen in large type.
import { leafSteps } from '../../model/runs.ts';
import type { PlanState, StepState } from '../../model/state.ts';
import { counted } from '../../text/wording.ts';
import { excerpt } from '../sections.ts';

export type StepLook = 'pending' | 'running' | 'worked' | 'done' | 'failed' | 'declined' | 'skipped';

export interface SceneStep {
  uid: string;
  id: string;
  title: string;
  look: StepLook;
  isIrreversible: boolean;
  /** The scene is about it. */
  isSubject: boolean;
}

export interface Figure {
  value: string;
  label: string;
  tone?: 'done' | 'caution' | 'danger';
}

/** In any text, `backticks` mark code. */
export interface Scene {
  /** It stays the same as the run grows. */
  key: string;
  kind: 'goal' | 'plan' | 'review' | 'work' | 'trouble' | 'change' | 'decision' | 'checks' | 'closing' | 'outcome';
  tone: 'accent' | 'running' | 'done' | 'caution' | 'danger' | 'neutral';
  /** A few words above the headline. */
  label: string;
  headline: string;
  /** A goal, or what somebody said. */
  words?: string;
  /** A command, exactly. */
  code?: string;
  lines?: string[];
  figures?: Figure[];
  steps?: { rows: SceneStep[]; rest: string };
  /** Where on the recording's track it happened. */
  position: number;
}

export const MOST = { headline: 200, words: 320, goal: 560, code: 240, line: 170, lines: 4, title: 110 };
/** Of a column of steps, in lines. */
const ROOM = { lines: 16, lineLength: 38, betweenRows: 0.6 };

const MARKUP = /\*\*|__|^ {0,3}(?:#{1,6} |> |[-*+] |```.*)|^[-|: ]{3,}$/gm;
const LINK = /\[([^\]\n]{1,200})\]\([^)\s]{1,500}\)/g;

/** As in "Store tags (`src/store.js`)". */
const PATH_AT_END = /(?<=\S{3}) (?:\(|[—–-] )`[^`\s]*[/.][^`\s]*`\)?$/;

/** A heading or a list's item ends with a stop, so that it does not run into the next. */
function plainWords(markdown: string): string {
  return markdown
    .replace(LINK, '$1')
    .replace(MARKUP, '')
    .split(/\n(?=\s*\n|[A-Z\d`])/)
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .map((line, at, all) => (at < all.length - 1 && /[\w`)]$/.test(line) ? `${line}.` : line))
    .join(' ');
}

/** Up to the last whole sentence that fits, or else the last whole word. */
function startOf(text: string, most: number): string {
  const start = text.slice(0, most).replace(/[\ud800-\udbff]$/, '');
  const sentences = /^.*(?:[.!?](?= )|[。！？])/.exec(start)?.[0] ?? '';
  return sentences.length > most / 3 ? sentences : start.replace(/\s+\S{0,30}$/, '');
}

/** Markdown as plain words, in at most `count` parts of `most` characters. An ellipsis ends what goes on beyond them. */
export function passages(markdown: string, most: number, count: number): string[] {
  const parts: string[] = [];
  let rest = plainWords(markdown.slice(0, 10 * most * count));
  while (rest.length > most && parts.length < count - 1) {
    parts.push(startOf(rest, most));
    rest = rest.slice(parts.at(-1)?.length).trim();
  }
  // A text that was cut when it was stored may end within a word.
  if (rest.length <= most && !/\w…$/.test(rest)) return [...parts, rest];
  const kept = startOf(rest, Math.min(most - 2, rest.length - 1));
  return [...parts, excerpt(`${kept}${/[.!?]$/.test(kept) ? ' ' : ''}…`, most).replace(/ …$/, '\u00a0…')];
}

export function passage(markdown: string, most: number): string {
  return passages(markdown, most, 1).join('');
}

export function stepTitle(title: string): string {
  return passage(title.replace(PATH_AT_END, ''), MOST.title);
}

/** The first of `steps` that have room in so many columns. A long title takes the room of two or three. */
export function fitting(steps: readonly StepState[], columns: number): Set<StepState> {
  const shown = new Set<StepState>();
  let room = columns * ROOM.lines;
  for (const step of steps) {
    if (shown.has(step)) continue;
    room -= Math.ceil(stepTitle(step.content.title).length / ROOM.lineLength) + ROOM.betweenRows;
    if (room < 0) break;
    shown.add(step);
  }
  return shown;
}

function lookOf(state: PlanState, { content, run }: StepState): StepLook {
  if (run.status === 'completed') return 'done';
  if (run.status === 'failed') return run.failure?.declined ? 'declined' : 'failed';
  if (run.status === 'cancelled') return 'skipped';
  if (run.status === 'in_progress') return 'running';
  return state.observed.work[content.uid] ? 'worked' : 'pending';
}

export function rowOf(state: PlanState, step: StepState, isSubject = false): SceneStep {
  const { uid, id, title, irreversible } = step.content;
  const look = lookOf(state, step);
  return { uid, id: excerpt(id, 10), title: stepTitle(title), look, isIrreversible: irreversible, isSubject };
}

/** The steps that a scene is about and, as far as there is room, those around them. */
export function stepsAround(state: PlanState, subjects: readonly string[]): Scene['steps'] {
  const all = leafSteps(state);
  const isSubject = new Set(subjects);
  const places = [...all.keys()].filter((at) => isSubject.has(all[at]?.content.uid ?? ''));
  const middle = places.at(-1) ?? 0;
  const nearest = [...all.keys()].sort((one, other) => Math.abs(one - middle) - Math.abs(other - middle));
  const shown = fitting(
    [...places.toReversed(), ...nearest].flatMap((at) => all[at] ?? []),
    1,
  );
  const rows = all.filter((step) => shown.has(step)).map((step) => rowOf(state, step, isSubject.has(step.content.uid)));
  return { rows, rest: all.length > rows.length ? `and ${counted(all.length - rows.length, 'other step')}` : '' };
}

/** At most `MOST.lines`, the last of which counts the rest. */
export function fewLines(lines: readonly string[]): string[] {
  const shown =
    lines.length > MOST.lines
      ? [...lines.slice(0, MOST.lines - 1), `And ${lines.length - MOST.lines + 1} more.`]
      : lines;
  return shown.map((line) => passage(line, MOST.line));
}
