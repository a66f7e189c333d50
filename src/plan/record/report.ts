// The post-mortem, as sections of sentences and tables that the page and the Markdown both show.
// It states what was recorded, and never why.
import { EVENT_TRAITS } from '../events/traits.ts';
import { downstreamOf, isGroup } from '../model/graph.ts';
import { runOf } from '../model/runs.ts';
import { statusOf } from '../model/status.ts';
import { counted, listed, sentence } from '../text/wording.ts';
import { auditOf } from './audit.ts';
import { actionIn, markOf, narrate } from './narration.ts';
import type { Recording } from './recording.ts';
import { lengthText, type Timeline, timelineOf } from './timeline.ts';

/** A command or path, to be shown exactly. */
export type Cell = string | { code: string };

export interface Row {
  /** The event that the row describes. */
  seq?: number;
  cells: Cell[];
}

export interface Section {
  title: string;
  lines: string[];
  table?: { head: string[]; rows: Row[] };
}

export function timeText(at: string | number): string {
  return new Date(at).toISOString().slice(0, 19).replace('T', ' ');
}

export function maskedText(count: number): string {
  return count === 0 ? 'No likely secret was found to mask.' : `Masked: ${counted(count, 'likely secret')}.`;
}

function tabled(title: string, head: string[], rows: Row[], none: string, lines: string[] = []): Section {
  return rows.length > 0 ? { title, lines, table: { head, rows } } : { title, lines: [...lines, none] };
}

function code(text: string | null): Cell {
  return text ? { code: text } : '';
}

function summary({ last }: Recording, { start, end, attempts }: Timeline): Section {
  const { goal } = last.content.fields;
  const { completed, total, failed, replaced, cancelled } = last.progress;
  const rest = Object.entries({ failed, 'failed and replaced': replaced, 'skipped or dropped': cancelled })
    .filter(([, count]) => count > 0)
    .map(([word, count]) => `, ${count} ${word}`);
  const lines = [
    goal && sentence(`Goal: ${goal}`),
    `Status: ${statusOf(last).replace('_', ' ')}. Plan ${last.id}, by ${last.agent}${last.project ? ` in ${last.project}` : ''}.`,
    `${completed} of ${counted(total, 'step')} completed${rest.join('')}, in ${counted(attempts.length, 'attempt')} and ${counted(last.revision, 'revision')}.`,
    `The record runs from ${timeText(start)} to ${timeText(end)}. Times are in UTC.`,
    last.imported &&
      `${last.imported.by} imported it on ${timeText(last.imported.at)}${last.imported.isTranscript ? " from the agent's transcript. Planhold did not hold this run" : `; it was plan ${last.imported.id}`}.`,
  ];
  return { title: 'Summary', lines: lines.filter((line): line is string => Boolean(line)) };
}

function firstFailure(recording: Recording, { attempts }: Timeline): Section {
  const title = 'First failure';
  const event = recording.events.find(({ type }) => type === 'step_failed');
  if (event?.type !== 'step_failed') return { title, lines: ['No step failed.'] };
  const state = recording.at(event.seq);
  const starts = new Map(attempts.toReversed().map((one) => [one.step, one]));
  const rows = [...downstreamOf(state.graph, [event.data.step])]
    .filter((uid) => !isGroup(state.graph, uid) && runOf(state, uid).status === 'pending')
    .map((uid) => {
      const began = starts.get(uid);
      const later = began && began.fromSeq > event.seq && `${lengthText(began.start - Date.parse(event.at))} later`;
      return { seq: began?.fromSeq, cells: [recording.nameOf(uid), later || 'Not started'] };
    });
  const lines = [`${timeText(event.at)}: ${narrate(event, state)}`];
  return tabled(title, ['Step held up', 'Started'], rows, 'No other step was waiting for it.', lines);
}

function timeSplit({ start, end, split, chain }: Timeline): Section {
  const parts = {
    'Steps running': split.working,
    'Waiting for a person, with no step running': split.waiting,
    'Neither, as between steps': split.idle,
  };
  const rows = Object.entries(parts).map(([name, ms]) => ({
    cells: [name, lengthText(ms), `${Math.round((100 * ms) / (end - start || 1))}%`],
  }));
  const links = chain.map((span) => `${span.label} (${lengthText(span.end - span.start)})`);
  const lines = [`In all: ${lengthText(end - start)}.`];
  if (links.length > 0) lines.push(sentence(`The chain that set it: ${listed(links, 30)}`));
  return tabled('Time split', ['Spent on', 'Time', 'Share'], rows, '', lines);
}

export function auditSections(recording: Recording): Section[] {
  const { approval, departures, unapproved, irreversible, unlistedFiles } = auditOf(recording);
  const { last } = recording;
  const name = (uid: string | undefined, otherwise: string): string => (uid ? recording.nameOf(uid) : otherwise);
  const basis = approval
    ? `${approval.actor.name} first approved the plan, at revision ${approval.data.revision}, on ${timeText(approval.at)}.`
    : `Nobody approved this ${last.content.fields.depth} plan, so it is compared with what was first submitted.`;
  const watched = last.enforcedBy
    ? ['These are files that an editing tool named. What a shell command wrote is not known.']
    : [];
  return [
    tabled(
      'Changes after approval',
      ['Step', 'Change', 'By', 'Approved later'],
      departures.map(({ seq, step, kind, by, approvedAt }) => {
        const needsNone = kind === 'Retried' || recording.event(seq).actor.role !== 'agent';
        const later = approvedAt ? `By ${recording.event(approvedAt).actor.name}` : needsNone ? '' : 'No';
        return { seq, cells: [recording.nameOf(step), kind, by, later] };
      }),
      'No step was added, changed, dropped, skipped or retried.',
      [basis],
    ),
    tabled(
      'Ran without approval',
      ['Step', 'What was recorded'],
      unapproved.map(({ seq, step, why }) => ({ seq, cells: [name(step, 'Several'), why] })),
      approval || last.starts === 0 ? 'Nothing.' : 'No step ran against a hold, but no person approved the plan.',
    ),
    tabled(
      'Irreversible steps',
      ['Step', 'Action', 'Confirmed by', 'Result'],
      irreversible.map(({ seq, step, action, confirmedBy, result }) => ({
        seq,
        cells: [
          name(step, 'An unplanned call'),
          code(action) || 'None stated',
          listed(confirmedBy) || 'Nobody',
          result,
        ],
      })),
      'The plan had none.',
    ),
    tabled(
      'Files touched that the plan did not list',
      ['File', 'During step'],
      unlistedFiles.map(({ path, step, seq }) => ({ seq, cells: [code(path), recording.nameOf(step)] })),
      last.enforcedBy ? 'None was seen.' : 'Not known: no hook watched this agent.',
      watched,
    ),
  ];
}

/** Past this many events, the timeline leaves out the steps that simply ran. */
const MOST_TOLD_IN_FULL = 300;

export function reportOf(recording: Recording): Section[] {
  const timeline = timelineOf(recording);
  const isLong = recording.events.length > MOST_TOLD_IN_FULL;
  const [story, replans, decisions]: [Row[], Row[], Row[]] = [[], [], []];
  for (const { event, after } of recording.moments()) {
    const { type, data, seq, at, actor } = event;
    const { listed } = EVENT_TRAITS[type];
    if (listed === 'never' || (isLong && listed === 'in short runs')) continue;
    const cells = [timeText(at), narrate(event, after)];
    story.push({ seq, cells });
    if (markOf(event) === 'decision') decisions.push({ seq, cells: [...cells, code(actionIn(event, after))] });
    if (type !== 'plan_revised') continue;
    const by = actor.role === 'agent' ? after.agent : actor.name;
    replans.push({ seq, cells: [timeText(at), String(data.revision), by, data.changes.join(' ')] });
  }
  const notes = recording.events.flatMap(({ type, data, at, actor }) =>
    type === 'note_added' ? { cells: [timeText(at), actor.name, data.text] } : [],
  );
  const shortened = isLong ? ['The run is long, so the starts and completions of steps are left out.'] : [];
  return [
    summary(recording, timeline),
    firstFailure(recording, timeline),
    tabled('Re-plans', ['Time', 'Revision', 'By', 'What changed'], replans, 'The plan was never revised.'),
    tabled('Decisions', ['Time', 'Decision', 'Action'], decisions, 'Nobody made a decision.'),
    ...auditSections(recording),
    timeSplit(timeline),
    tabled('Timeline', ['Time', 'Event'], story, '', shortened),
    tabled('Notes', ['Time', 'By', 'Note'], notes, 'No reviewer has added a note.'),
  ];
}
