// The post-mortem, as sections of sentences and tables that the page and the Markdown both show.
// It states what was recorded, and never why.
import { EVENT_TRAITS } from '../events/traits.ts';
import { downstreamOf, isGroup } from '../model/graph.ts';
import { NO_STEP } from '../model/observed.ts';
import { runOf } from '../model/runs.ts';
import { statusOf } from '../model/status.ts';
import { counted, listed, numeral, sentence } from '../text/wording.ts';
import { namesFiles } from '../views/drift.ts';
import { type Audit, auditOf, needsApproval } from './audit.ts';
import { blindSpots, isWatched } from './coverage.ts';
import { failuresOf } from './failures.ts';
import { actionIn, actorName, markOf, narrate } from './narration.ts';
import type { UnlistedFile } from './off-plan.ts';
import type { Recording } from './recording.ts';
import { checkOutcomes, STEP_RESULTS, stepResults } from './results.ts';
import { type Cell, countsText, excerpt, inline, type Row, type Section, tabled, timeText } from './sections.ts';
import { lengthText, spanText, type Timeline, timelineOf } from './timeline.ts';
import { trackOf } from './track.ts';

const MOST_FILES_NAMED = 30;
const MOST_FAILURES = 200;

export function maskedText(count: number): string {
  return count === 0 ? 'No likely secret was found to mask.' : `Masked: ${counted(count, 'likely secret')}.`;
}

function code(text: string | null): Cell {
  return text ? { code: text } : '';
}

/** Gives "`src/app.ts` +3 −1". The counts are the whole run's, where checkpoints tell them. */
export function fileNamer({ run }: Recording): (path: string) => string {
  const counts = new Map(run.files.map((file) => [file.path, file]));
  return (path) => {
    const file = counts.get(path);
    return `${inline(path)}${file && file.additions + file.deletions > 0 ? ` ${countsText(file)}` : ''}`;
  };
}

function about({ last }: Recording, { start, end }: Timeline): Section {
  const status = last.imported?.isTranscript ? '' : ` Status: ${statusOf(last).replace('_', ' ')}.`;
  const commit = last.observed.commit ?? last.workspace?.commit;
  const lines = [
    `Plan ${last.id}, by ${last.agent}${last.project ? ` in ${last.project}` : ''}, with ${counted(last.revision, 'revision')}.${status}`,
    `The record runs from ${timeText(start)} to ${timeText(end)}. Times are in UTC.`,
    commit && `The project was last seen at commit ${commit.slice(0, 7)}.`,
    last.imported &&
      `${last.imported.by} imported it on ${timeText(last.imported.at)}${last.imported.isTranscript ? " from the agent's transcript" : `; it was plan ${last.imported.id}`}.`,
  ];
  return { title: 'About this record', lines: lines.filter((line): line is string => Boolean(line)) };
}

function steps(recording: Recording): Section {
  const named = fileNamer(recording);
  const hasCalls = recording.run.calls.length > 0;
  const results = stepResults(recording);
  const rows = results.map(({ uid, result, calls, files, untouched, seq, call }): Row => {
    const word = `${STEP_RESULTS[result]}${calls > 0 ? `, ${counted(calls, 'call')}` : ''}`;
    const more = files.length > MOST_FILES_NAMED ? [`and ${numeral(files.length - MOST_FILES_NAMED)} more`] : [];
    const missed = untouched.map((path) => `Not seen to change: ${inline(path)}`);
    const seen = [...files.slice(0, MOST_FILES_NAMED).map(named), ...more, ...missed];
    if (calls > 0 && seen.length === 0) seen.push('None was seen to change');
    return { seq, call, cells: [recording.nameOf(uid), word, ...(hasCalls ? [seen] : [])] };
  });
  const stepless = recording.last.observed.work[NO_STEP]?.files ?? [];
  if (hasCalls && stepless.length > 0)
    rows.push({ cells: ['No step', '', listed(stepless.map(named), MOST_FILES_NAMED)] });
  const lines = results.some(({ result }) => result === 'worked')
    ? ['“Worked on” means that calls were seen to belong to the step. It does not say that the step was finished.']
    : [];
  return tabled(
    'Steps',
    ['Step', 'Result', ...(hasCalls ? ['Files changed'] : [])],
    rows,
    'The plan has no step.',
    lines,
  );
}

function checks(recording: Recording): Section {
  const rows = checkOutcomes(recording).map(({ text, word, seq, call }) => ({ seq, call, cells: [text, word] }));
  return tabled('Checks', ['Check', 'Result'], rows, 'The plan names no check.');
}

function closingWords(recording: Recording): Section[] {
  const { closingMessage } = recording.last.observed;
  if (!closingMessage) return [];
  const lines = closingMessage
    .replace(/\*\*|^#+ |^```.*/gm, '')
    .split(/\n+/)
    .filter((line) => line.trim() !== '');
  return [{ title: 'What the agent said last', lines }];
}

function failures(recording: Recording): Section {
  const all = failuresOf(recording);
  const track = trackOf(recording);
  const hasOutput = all.some(({ output }) => output);
  const rows = all.slice(0, MOST_FAILURES).map(({ seq, call, text, isMended, output }) => {
    const time = timeText(track.stop(track.positionOf({ seq, call })).time);
    const told = `${text}${isMended ? ' A later try succeeded.' : ''}`;
    return { seq, call, cells: [time, told, ...(hasOutput ? [code(output ?? null)] : [])] };
  });
  const none = recording.run.calls.length > 0 ? 'None was seen.' : 'None was reported.';
  const lines = all.length > rows.length ? [`These are the first ${rows.length} of ${numeral(all.length)}.`] : [];
  return tabled('Failures', ['Time', 'Failure', ...(hasOutput ? ['Output'] : [])], rows, none, lines);
}

function heldUp(recording: Recording, { attempts }: Timeline): Section[] {
  const event = recording.events.find(({ type, data }) => type === 'step_failed' && !data.declined);
  if (event?.type !== 'step_failed') return [];
  const state = recording.at(event.seq);
  const starts = new Map(attempts.toReversed().map((one) => [one.step, one]));
  const rows = [...downstreamOf(state.graph, [event.data.step])]
    .filter((uid) => !isGroup(state.graph, uid) && runOf(state, uid).status === 'pending')
    .map((uid) => {
      const began = starts.get(uid);
      const later = began && began.fromSeq > event.seq && `${lengthText(began.start - Date.parse(event.at))} later`;
      return { seq: began?.fromSeq, cells: [recording.nameOf(uid), later || 'No start was reported'] };
    });
  const title = `Held up by the failure of step ${recording.steps.get(event.data.step)?.id}`;
  return [tabled(title, ['Step', 'Started'], rows, 'No other step was waiting for it.')];
}

function timeSplit({ run }: Recording, { start, end, split, chain }: Timeline): Section {
  const parts = {
    Working: split.working,
    'Waiting for a person, with no step running': split.waiting,
    'Neither, as between steps': split.idle,
  };
  const rows = Object.entries(parts).map(([name, ms]) => ({
    cells: [name, lengthText(ms), `${Math.round((100 * ms) / (end - start || 1))}%`],
  }));
  const links = chain.map((span) => `${spanText(span)} (${lengthText(span.end - span.start)})`);
  const lines = [`In all: ${lengthText(end - start)}.`];
  if (run.calls.length > 0) lines.push("A wait at the agent's own permission prompt is not seen, and counts as work.");
  if (links.length > 0) lines.push(sentence(`The chain that set it: ${listed(links, 30)}`));
  return tabled('Time split', ['Spent on', 'Time', 'Share'], rows, '', lines);
}

function changesAfterApproval(recording: Recording, { approval, departures }: Audit): Section[] {
  const { last } = recording;
  // A transcript's next plan is another record.
  if (last.imported?.isTranscript) return [];
  const basis = approval
    ? `${approval.actor.name} first approved the plan, at revision ${approval.data.revision}, on ${timeText(approval.at)}.`
    : `Nobody approved this ${last.content.fields.depth} plan, so it is compared with what was first submitted.`;
  const rows = departures.map((departure) => {
    const { seq, step, kind, by, detail, approvedAt } = departure;
    const unapproved = needsApproval(recording, departure) ? 'No' : '';
    const later = approvedAt ? `By ${recording.event(approvedAt).actor.name}` : unapproved;
    return {
      seq,
      cells: [step ? recording.nameOf(step) : 'The plan', detail ? `${kind}. ${detail}` : kind, by, later],
    };
  });
  const none = 'The plan was not changed, and no step was skipped or retried.';
  return [tabled('Changes after approval', ['Step', 'Change', 'By', 'Approved later'], rows, none, [basis])];
}

function remarksOn({ isIncidental, isOutsideProject, prompt, fate }: UnlistedFile): string {
  const remarks = [
    isIncidental && 'A test of a planned file, a lockfile or generated output.',
    isOutsideProject && 'Outside the project.',
    prompt && `After the prompt “${excerpt(prompt, 120)}”.`,
    fate === 'undone' && 'Undone.',
    fate === 'allowed' && 'Allowed later.',
  ];
  return remarks.filter(Boolean).join(' ');
}

function filesOffPlan(recording: Recording, { unlistedFiles }: Audit): Section {
  const named = fileNamer(recording);
  const rows = unlistedFiles.map((file) => {
    const { path, step, seq, call } = file;
    return { seq, call, cells: [named(path), step ? recording.nameOf(step) : 'None', remarksOn(file)] };
  });
  const seen = namesFiles(recording.last) ? 'None was seen.' : 'The plan names no file, so none counts as off plan.';
  const [none, lines] = isWatched(recording)
    ? [seen, blindSpots(recording)]
    : ['Not known: no hook watched this agent.', []];
  return tabled('Files off plan', ['File', 'During step', 'Remarks'], rows, none, lines);
}

/** The plan as approved, against what happened. */
export function auditSections(recording: Recording): Section[] {
  const audit = auditOf(recording);
  const { approval, unapproved, irreversible } = audit;
  const name = (uid: string | undefined, otherwise: string): string => (uid ? recording.nameOf(uid) : otherwise);
  const none = recording.run.calls.length > 0 ? 'None was seen.' : 'None was reported.';
  return [
    steps(recording),
    filesOffPlan(recording, audit),
    checks(recording),
    ...changesAfterApproval(recording, audit),
    tabled(
      'Ran without approval',
      ['Step', 'What was recorded'],
      unapproved.map(({ seq, call, step, why }) => ({
        seq,
        call,
        cells: [name(step, call ? 'None' : 'Several'), why],
      })),
      approval || recording.last.starts === 0 ? none : 'No step ran against a hold, but no person approved the plan.',
    ),
    tabled(
      'Irreversible steps',
      ['Step', 'Action', 'Confirmed by', 'Result'],
      irreversible.map(({ seq, call, step, action, confirmedBy, result }) => ({
        seq,
        call,
        cells: [
          name(step, 'An unplanned call'),
          code(action) || 'None stated',
          listed(confirmedBy) || 'Nobody',
          result,
        ],
      })),
      `The plan marked none, and ${none.toLowerCase()}`,
    ),
  ];
}

/** Past this many events, the timeline leaves out the steps that simply ran. */
const MOST_TOLD_IN_FULL = 300;

/** What follows the answers. `now` is the time up to which an open wait counts. */
export function reportOf(recording: Recording, now?: number): Section[] {
  const timeline = timelineOf(recording, now);
  const isLong = recording.events.length > MOST_TOLD_IN_FULL;
  const [story, replans, decisions]: [Row[], Row[], Row[]] = [[], [], []];
  for (const { event, after } of recording.moments()) {
    const { type, data, seq, at } = event;
    const { listed } = EVENT_TRAITS[type];
    if (type === 'turn_began' && !data.prompt) continue;
    if (listed === 'never' || (isLong && listed === 'in short runs')) continue;
    const cells = [
      timeText(at),
      type.startsWith('turn_') ? excerpt(narrate(event, after), 400) : narrate(event, after),
    ];
    story.push({ seq, cells });
    if (markOf(event) === 'decision') decisions.push({ seq, cells: [...cells, code(actionIn(event, after))] });
    if (type !== 'plan_revised') continue;
    const by = actorName(event, after);
    replans.push({ seq, cells: [timeText(at), String(data.revision), by, data.changes.join(' ')] });
  }
  const notes = recording.events.flatMap(({ type, data, at, actor }) =>
    type === 'note_added' ? { cells: [timeText(at), actor.name, data.text] } : [],
  );
  const shortened = isLong ? ['The run is long, so the starts and completions of steps are left out.'] : [];
  return [
    ...auditSections(recording),
    failures(recording),
    ...heldUp(recording, timeline),
    ...closingWords(recording),
    tabled('Re-plans', ['Time', 'Revision', 'By', 'What changed'], replans, 'The plan was never revised.'),
    tabled('Decisions', ['Time', 'Decision', 'Action'], decisions, 'No decision is on record.'),
    timeSplit(recording, timeline),
    tabled('Timeline', ['Time', 'Event'], story, '', shortened),
    about(recording, timeline),
    tabled('Notes', ['Time', 'By', 'Note'], notes, 'No reviewer has added a note.'),
  ];
}
