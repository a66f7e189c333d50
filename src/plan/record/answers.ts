// The report's first screen: a few lines for each question of a post-mortem, each with its moment.
import type { EventOf } from '../events/events.ts';
import { statusOf } from '../model/status.ts';
import { counted, listed, numeral, sentence } from '../text/wording.ts';
import { namesFiles } from '../views/drift.ts';
import { type Audit, auditOf, type IrreversibleAct, needsApproval } from './audit.ts';
import { blindSpots, foldersIn, isWatched } from './coverage.ts';
import { type Failure, failuresOf } from './failures.ts';
import { narrate } from './narration.ts';
import { firstOffPlan } from './off-plan.ts';
import type { Recording } from './recording.ts';
import { type CheckOutcome, checkOutcomes, isWorkedOn, STEP_RESULTS, type StepResult, stepResults } from './results.ts';
import { countsText, excerpt, inline, timeText } from './sections.ts';
import { lengthText, timelineOf } from './timeline.ts';
import { type Moment, trackOf } from './track.ts';

export interface Line extends Partial<Moment> {
  text: string;
  /** `unknown` marks what the record cannot tell. */
  tone?: 'danger' | 'caution' | 'unknown';
}

export interface Answer {
  question: string;
  lines: Line[];
}

const MOST_LINES = 3;

function capped(lines: Line[], noun: string): Line[] {
  if (lines.length <= MOST_LINES) return lines;
  const rest = lines.slice(MOST_LINES - 1);
  const { seq, call } = rest[0] as Line;
  return [...lines.slice(0, MOST_LINES - 1), { seq, call, text: `And ${counted(rest.length, `more ${noun}`)}.` }];
}

function stepText({ steps }: Recording, uid: string): string {
  const step = steps.get(uid);
  return step ? `step ${step.id} (${excerpt(step.title, 70)})` : 'a step';
}

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A transcript with no plan has a step for each prompt. */
const hasNoPlan = ({ last }: Recording): boolean => last.source.format === 'prompts';

function asked(recording: Recording): Line[] {
  const { goal, title } = recording.at(1).content.fields;
  const prompts = recording.events.flatMap(({ type, data, seq }): Line[] =>
    type === 'turn_began' && data.prompt ? [{ seq, text: `The user said: “${excerpt(data.prompt, 160)}”` }] : [],
  );
  if (hasNoPlan(recording) && prompts.length > 0) return capped(prompts, 'prompt');
  const text = goal
    ? `In the plan's words: “${excerpt(goal, 280)}”`
    : `The plan states no goal beyond its title: ${sentence(title)}`;
  const goalChanges = recording.events.flatMap(({ type, data, seq }): Line[] =>
    type === 'plan_revised' && data.fields.goal
      ? [{ seq, text: `The goal became: ${sentence(excerpt(data.fields.goal, 200))}`, tone: 'caution' }]
      : [],
  );
  return [{ seq: 1, text }, ...goalChanges.slice(-1), ...capped(prompts, 'prompt')];
}

export function approvalLines(recording: Recording, { approval, departures }: Audit): Line[] {
  const { last, events } = recording;
  const sizeAt = (seq: number): string => counted(recording.at(seq).progress.total, 'step');
  if (last.imported?.isTranscript) {
    const what = hasNoPlan(recording)
      ? 'There was no plan, so each prompt is a step.'
      : `A plan of ${sizeAt(1)}. The transcript does not say who approved it.`;
    return [{ seq: 1, text: `${what} Planhold did not hold this run.` }];
  }
  const reviews = events.filter((event): event is EventOf<'review_decided'> => event.type === 'review_decided');
  const lines = reviews.flatMap(({ seq, at, actor, data }): Line[] => {
    if (data.decision === 'request_changes') return [];
    const verdict = data.decision === 'approve' ? 'approved' : 'rejected';
    return [
      { seq, text: `${actor.name} ${verdict} revision ${data.revision}, of ${sizeAt(seq)}, on ${timeText(at)} UTC.` },
    ];
  });
  if (lines.length === 0) {
    const wasHeld = events.some(({ type }) => type === 'review_opened');
    const why = wasHeld ? ', which was held for review' : `. At depth ${last.content.fields.depth} it needed no review`;
    lines.push({ seq: 1, text: `Nobody approved this plan of ${sizeAt(1)}${why}.`, tone: 'caution' });
  }
  const [first, ...more] = approval ? departures.filter((one) => needsApproval(recording, one) && !one.approvedAt) : [];
  const unapproved: Line[] = first
    ? [
        {
          seq: first.seq,
          text: `Nobody approved ${counted(more.length + 1, 'later change')} by the agent.`,
          tone: 'caution',
        },
      ]
    : [];
  return [...capped(lines, 'review'), ...unapproved];
}

function countsOfWork(recording: Recording, results: StepResult[]): string {
  const count = (...kinds: StepResult['result'][]): number =>
    results.filter(({ result }) => kinds.includes(result)).length;
  const parts = Object.entries({
    'reported done': count('reported'),
    'accepted as done': count('accepted'),
    'seen worked on': count('worked'),
    unclear: count('shared'),
    'started, with no result': count('running'),
  }).flatMap(([word, number]) => (number > 0 ? `${numeral(number)} ${word}` : []));
  const none = isWatched(recording) ? 'none reported done or seen worked on' : 'none reported done';
  const steps = `Of ${counted(results.length, 'step')}, ${listed(parts) || none}.`;
  const { last, run } = recording;
  if (run.calls.length === 0) return steps;
  const folders = foldersIn(recording);
  const files = new Set(
    Object.values(last.observed.work).flatMap((work) => work.files.filter((path) => !folders.has(path))),
  );
  const sum = (side: 'additions' | 'deletions'): number => run.files.reduce((all, file) => all + file[side], 0);
  const lines =
    run.files.length > 0 ? ` (${countsText({ additions: sum('additions'), deletions: sum('deletions') })})` : '';
  const changed = files.size > 0 ? `changed ${counted(files.size, 'file')}${lines}` : 'left no change that was seen';
  return `${steps} The agent made ${counted(run.calls.length, 'call')}, and ${changed}.`;
}

function done(recording: Recording): Line[] {
  const { last, events } = recording;
  const results = stepResults(recording);
  const end = events.findLast(({ type }) => type !== 'note_added' && type !== 'record_imported')?.seq;
  const missing = results
    .filter((result) => !isWorkedOn(result))
    .sort((a, b) => Number(a.result === 'shared') - Number(b.result === 'shared'))
    .map(({ uid, result, seq = end, call }): Line => {
      if (result === 'shared') {
        const text = `Cannot tell whether ${stepText(recording, uid)} was done: its files changed, but under other steps.`;
        return { seq, call, text, tone: 'unknown' };
      }
      const text = `${STEP_RESULTS[result]}: ${stepText(recording, uid)}.`;
      return { seq, call, text, tone: result === 'failed' ? 'danger' : 'caution' };
    });
  const untouched = [...new Set(results.filter(isWorkedOn).flatMap((result) => result.untouched))];
  const lines: Line[] = [{ seq: end, text: countsOfWork(recording, results) }, ...capped(missing, 'step')];
  if (untouched.length > 0 && recording.run.calls.length > 0) {
    const text = `Planned, and not seen to change: ${listed(
      untouched.map((path) => inline(path)),
      3,
    )}.`;
    lines.push({ seq: end, text, tone: 'caution' });
  }
  const undos = events.filter((event): event is EventOf<'changes_undone'> => event.type === 'changes_undone');
  const redos = undos.filter(({ data }) => data.isRedo).length;
  const times = (count: number): string => (count === 1 ? 'once' : `${count} times`);
  if (undos[0]) {
    const text = `Undo was used ${times(undos.length - redos)}${redos > 0 ? `, and redo ${times(redos)}` : ''}.`;
    lines.push({ seq: undos[0].seq, text });
  }
  const closing = events.findLast((event): event is EventOf<'turn_ended'> => event.type === 'turn_ended');
  if (closing?.data.message)
    lines.push({
      seq: closing.seq,
      text: `The agent said: “${excerpt(closing.data.message.replaceAll('**', ''), 100)}”`,
    });
  const ending = events.findLast(({ type }) => type === 'run_accepted' || type === 'plan_cancelled');
  if (ending && last.outcome) lines.push({ seq: ending.seq, text: excerpt(narrate(ending, last), 200) });
  else if (!last.outcome && !last.imported?.isTranscript)
    lines.push({ seq: end, text: `The plan has not ended: it is ${statusOf(last).replace('_', ' ')}.` });
  return lines;
}

function failureLine(recording: Recording, { seq, call, kind, text, step, isMended }: Failure, lead: string): Line {
  const during = kind === 'call' && step ? `, in step ${recording.steps.get(step)?.id}` : '';
  const later = isMended ? ' A later try succeeded.' : '';
  return { seq, call, text: `${lead}${during}: ${excerpt(text, 240)}${later}`, tone: isMended ? 'caution' : 'danger' };
}

function failed(recording: Recording): Line[] {
  const failures = failuresOf(recording);
  const [first] = failures;
  if (!first) {
    const hasCalls = recording.run.calls.length > 0;
    return [{ text: hasCalls ? 'No step, check or changing call was seen to fail.' : 'No step was reported failed.' }];
  }
  const lead = failures.length === 1 ? 'One failure' : `First of ${numeral(failures.length)} failures`;
  // A slip that the agent put right must not hide the failure that mattered.
  const graver = failures.find(({ kind }) => kind !== 'call') ?? failures.find(({ isMended }) => !isMended);
  const isHidden = graver && graver !== first;
  return [failureLine(recording, first, lead), ...(isHidden ? [failureLine(recording, graver, 'Later')] : [])];
}

const FATES = { kept: '', undone: ' It was undone.', allowed: ' A reviewer allowed it later.' };

function leftThePlan(recording: Recording, { departures, unapproved, unlistedFiles }: Audit): Line[] {
  const lines: Line[] = [];
  const file = firstOffPlan(unlistedFiles);
  const [departure] = departures.filter(({ kind }) => kind !== 'Retried' && kind !== 'Left out');
  if (file) {
    const { seq, call, path, prompt, fate } = file;
    const count = unlistedFiles.filter(({ isIncidental }) => !isIncidental).length;
    const lead = `Changed ${count === 1 ? 'one file' : `${numeral(count)} files`} that the plan does not name${count === 1 ? '' : ', first'}`;
    const why = file.isOutsideProject
      ? ', outside the project'
      : prompt && `, after the prompt “${excerpt(prompt, 80)}”`;
    lines.push({ seq, call, text: `${lead}: ${inline(path)}${why || ''}.${FATES[fate]}`, tone: 'caution' });
  } else if (!isWatched(recording)) lines.push({ text: 'Which files it changed is not known.', tone: 'unknown' });
  else if (namesFiles(recording.last)) lines.push({ text: 'No file off plan was seen to change.' });
  else lines.push({ text: 'The plan names no file, so no change counts as off plan.', tone: 'unknown' });
  if (departure) {
    const { seq, step, kind, by, detail } = departure;
    const what = step && kind !== 'Changed' ? `${kind.toLowerCase()} ${stepText(recording, step)}.` : 'changed it.';
    const how = detail && kind !== 'Replaced' ? ` ${excerpt(detail, 160)}` : '';
    lines.push({ seq, text: `The plan first changed when ${by} ${what}${how}`, tone: 'caution' });
  }
  const ran = unapproved.find(({ call }) => call === undefined);
  if (ran) {
    const text = `${capitalised(ran.step ? stepText(recording, ran.step) : 'work')} ran without approval.`;
    lines.push({ seq: ran.seq, text, tone: 'danger' });
  }
  return lines;
}

function wentWrong(recording: Recording, audit: Audit): Line[] {
  const track = trackOf(recording);
  const place = (line: Line): number => (line.seq ? track.positionOf(line) : track.stops.length + 1);
  return [...failed(recording), ...leftThePlan(recording, audit)].sort((a, b) => place(a) - place(b));
}

function actLine(
  recording: Recording,
  { seq, call, step, action, confirmedBy, result, hasRun }: IrreversibleAct,
): Line {
  const what = action ? inline(action, 120) : capitalised(stepText(recording, step ?? ''));
  const who = confirmedBy.length > 0 ? `, confirmed by ${listed(confirmedBy)}` : hasRun ? ', confirmed by nobody' : '';
  const tone = hasRun && confirmedBy.length === 0 ? 'danger' : undefined;
  return { seq, call, text: `${what}${who}. ${sentence(excerpt(result, 160))}`, tone };
}

function irreversible(recording: Recording, audit: Audit): Line[] {
  const acts = audit.irreversible.toSorted((a, b) => Number(b.hasRun) - Number(a.hasRun));
  if (acts.length > 0)
    return capped(
      acts.map((act) => actLine(recording, act)),
      'irreversible action',
    );
  const seen = recording.run.calls.length > 0 ? ', and no call was seen that Planhold takes for one' : '';
  return [{ text: `The plan marked no step as irreversible${seen}.` }];
}

const CHECK_TONES = {
  failed: 'danger',
  not_run: 'caution',
  stale: 'caution',
  unclear: 'caution',
  passed: undefined,
} as const;

/** One line for each result, the worst first. */
export function checkLines(recording: Recording, most: number): Line[] {
  const checks = checkOutcomes(recording);
  if (checks.length === 0) return [{ text: 'The plan names no check.', tone: 'unknown' }];
  const rank = Object.keys(CHECK_TONES);
  const isByHand = ({ command, state }: CheckOutcome): number => Number(command === null && state === 'not_run');
  const sorted = checks.toSorted((a, b) => isByHand(a) - isByHand(b) || rank.indexOf(a.state) - rank.indexOf(b.state));
  return [...new Set(sorted.map(({ word }) => word))].map((word) => {
    const same = sorted.filter((check) => check.word === word);
    const { seq, call, state } = same[0] as CheckOutcome;
    const names = same.map(({ text, command }) => (command === null ? `“${excerpt(text, 50)}”` : inline(command, 60)));
    return { seq, call, text: `${word}: ${listed(names, most)}.`, tone: CHECK_TONES[state] };
  });
}

function cost(recording: Recording, now: number | undefined): Line[] {
  const { start, end, split, waits, isOpen } = timelineOf(recording, now);
  const parts = Object.entries({ working: split.working, 'waiting for a person': split.waiting, idle: split.idle })
    .filter(([, ms]) => ms > 0)
    .map(([word, ms]) => `${lengthText(ms)} ${word}`);
  const [longest] = waits.toSorted((a, b) => b.end - b.start - (a.end - a.start));
  const time = `${lengthText(end - start)}${isOpen ? ' so far' : ''}${parts.length > 1 ? `: ${listed(parts)}` : ''}.`;
  const { usage } = recording.last.observed;
  const counting = recording.events.findLast(({ type, data }) => type === 'turn_ended' && data.usage);
  const tokens: Line = usage
    ? {
        seq: counting?.seq,
        text: `${numeral(usage.inputTokens)} tokens in and ${numeral(usage.outputTokens)} out${usage.model ? `, with ${usage.model}` : ''}.`,
      }
    : { text: 'The agent gave no count of tokens.', tone: 'unknown' };
  return [{ seq: longest?.fromSeq ?? 1, text: time }, tokens];
}

/** `now` is the time up to which an open wait counts. */
export function answersOf(recording: Recording, now?: number): Answer[] {
  const audit = auditOf(recording);
  const unseen = blindSpots(recording).map((text): Line => ({ text, tone: 'unknown' }));
  return [
    { question: 'Asked', lines: asked(recording) },
    { question: 'Approved', lines: approvalLines(recording, audit) },
    { question: 'Done', lines: done(recording) },
    { question: 'Failed or off plan', lines: wentWrong(recording, audit) },
    { question: 'Irreversible', lines: irreversible(recording, audit) },
    { question: 'Checks', lines: checkLines(recording, MOST_LINES) },
    { question: 'Time and tokens', lines: cost(recording, now) },
    { question: 'Not seen', lines: unseen },
  ].filter(({ lines }) => lines.length > 0);
}
