// The moments that a telling of the run must not leave out: reviews, failures, departures and people's decisions.
import type { EventOf, PlanEvent } from '../../events/events.ts';
import { findContent } from '../../model/graph.ts';
import { runOf } from '../../model/runs.ts';
import type { PlanState } from '../../model/state.ts';
import { clipped, counted, stepsNamed } from '../../text/wording.ts';
import { type Failure, failuresOf } from '../failures.ts';
import { actorName } from '../narration.ts';
import { unlistedFilesOf } from '../off-plan.ts';
import type { Recording } from '../recording.ts';
import { inline } from '../sections.ts';
import { lengthText } from '../timeline.ts';
import { trackOf } from '../track.ts';
import { fewLines, MOST, passage, type Scene, stepsAround } from './scene.ts';

/** Where there are too many, the heaviest are told. */
export interface TurningPoint extends Scene {
  weight: number;
}

type Told = Omit<TurningPoint, 'key' | 'position' | 'steps' | 'words' | 'code'> & {
  subjects?: string[];
  words?: string | null;
  code?: string | null;
};

const DECISION = { kind: 'decision', tone: 'caution', label: 'A person decides' } as const;
const TROUBLE = { kind: 'trouble', tone: 'danger', label: 'What went wrong' } as const;
const CHANGE = { kind: 'change', tone: 'accent', label: 'A change of course' } as const;
const WAITING = { tone: 'caution', label: 'Waiting for a person', weight: 200 } as const;

function sceneOf(
  key: string,
  position: number,
  state: PlanState,
  { subjects = [], words, code, ...told }: Told,
): TurningPoint {
  return {
    ...told,
    key,
    position,
    headline: passage(told.headline, MOST.headline),
    words: words ? passage(words, MOST.words) : undefined,
    code: code ? clipped(code.replace(/\s*\n\s*/g, ' ↵ '), MOST.code) : undefined,
    lines: told.lines && fewLines(told.lines),
    steps: state.isLoneCall ? undefined : stepsAround(state, subjects),
  };
}

const stepName = (state: PlanState, uid: string): string => `step ${findContent(state.graph, uid)?.id ?? '?'}`;

function review({ data, actor, at }: EventOf<'review_decided'>, before: PlanState): Told {
  const isFirst = before.approvedRevision === null;
  const what = isFirst ? 'the plan' : 'the changed plan';
  const waited = before.review ? Date.parse(at) - Date.parse(before.review.since) : 0;
  const lines = waited >= 1000 ? [`The agent waited ${lengthText(waited)} for this answer.`] : [];
  const told = { kind: 'review', label: 'The review', words: data.comment, lines } as const;
  if (data.decision === 'reject')
    return { ...told, tone: 'danger', weight: 100, headline: `${actor.name} rejected ${what}` };
  if (data.decision === 'request_changes')
    return { ...told, tone: 'caution', weight: 65, headline: `${actor.name} asked for changes` };
  return {
    ...told,
    tone: 'done',
    label: 'The approval',
    weight: isFirst ? 100 : 55,
    headline: `${actor.name} approved ${what}`,
  };
}

function answer(
  who: string,
  isYes: boolean,
  what: string,
): Pick<Told, 'kind' | 'tone' | 'label' | 'headline' | 'weight'> {
  return { ...DECISION, weight: isYes ? 90 : 95, headline: `${who} ${isYes ? 'confirmed' : 'declined'} ${what}` };
}

function toldOf(event: PlanEvent, before: PlanState, after: PlanState): Told | undefined {
  const { type, data, actor } = event;
  const who = actorName(event, after);
  const subjects = 'step' in data && data.step ? [data.step] : [];
  const step = stepName(after, subjects[0] ?? '');
  switch (type) {
    case 'review_decided':
      return review(event, before);
    case 'plan_revised': {
      const weight = before.starts > 0 || Object.keys(before.observed.work).length > 0 ? 70 : 35;
      const changed = data.steps.map(({ uid }) => uid);
      return { ...CHANGE, weight, headline: `${who} changed the plan`, lines: data.changes, subjects: changed };
    }
    case 'confirmation_given':
    case 'confirmation_declined': {
      if (type === 'confirmation_given' && data.first) return undefined;
      const what = after.isLoneCall ? 'a call that cannot be undone' : `${step}, which cannot be undone`;
      return { ...answer(who, type === 'confirmation_given', what), code: data.action, words: data.comment, subjects };
    }
    case 'call_decided': {
      const call = after.heldCalls.find(({ id }) => id === data.call);
      if (!call || call.startsStep || data.state === 'waiting') return undefined;
      return {
        ...answer(who, data.state === 'confirmed', 'a call that was not in the plan'),
        code: call.action,
        words: data.comment,
      };
    }
    case 'plan_blocked':
      return {
        ...TROUBLE,
        weight: 85,
        headline: 'The agent cannot go on without a person',
        words: data.reason,
        subjects,
      };
    case 'step_skipped':
      return {
        ...DECISION,
        weight: actor.role === 'agent' ? 40 : 75,
        headline: `${who} skipped ${step}`,
        words: data.reason,
        subjects,
        ...(actor.role === 'agent' && CHANGE),
      };
    case 'step_reset':
      return {
        ...DECISION,
        weight: 50,
        headline: `${who} asked for another try at ${step}`,
        words: data.comment,
        subjects,
      };
    case 'changes_undone': {
      const headline = `Changes ${data.step ? `of ${step} ` : ''}were ${data.isRedo ? 'put back' : 'undone'}`;
      // An undo must never be told without its redo.
      return {
        ...DECISION,
        weight: data.isRedo ? 76 : 75,
        headline,
        lines: data.paths?.map((path) => inline(path, 100)),
        subjects,
      };
    }
    case 'run_sent_back':
      return { ...DECISION, weight: 80, headline: `${who} sent the work back`, words: data.comment };
    case 'plan_paused':
      return {
        ...DECISION,
        weight: 45,
        headline: `${who} paused the plan`,
        words: data.comment,
        ...(actor.role === 'agent' && CHANGE),
      };
    case 'question_answered': {
      const lines = after.questions.filter(({ id }) => id === data.question).map(({ text }) => `The question: ${text}`);
      return { ...DECISION, weight: 45, headline: `${who} answered the agent's question`, words: data.text, lines };
    }
    case 'turn_began':
      // A prompt as short as "go on" changes nothing. Where the prompts are the steps, the work tells of them.
      if ((data.prompt ?? '').length < 30 || after.source.format === 'prompts') return undefined;
      return { ...CHANGE, weight: 42, headline: 'The user stepped in', words: data.prompt };
    default:
      return undefined;
  }
}

function failure(recording: Recording, { seq, call, kind, step, isMended }: Failure): Told {
  const state = recording.at(seq);
  const told = { ...TROUBLE, subjects: step ? [step] : [], lines: isMended ? ['A later try succeeded.'] : [] };
  const event = recording.event(seq);
  if (kind === 'step' && event.type === 'step_failed') {
    const name = stepName(state, event.data.step);
    const headline =
      event.actor.role === 'agent' ? `S${name.slice(1)} failed` : `${event.actor.name} marked ${name} as failed`;
    return { ...told, weight: 88, headline, words: event.data.reason };
  }
  const made = recording.call(call ?? 0);
  const code = made?.summary ?? (event.type === 'check_ran' ? event.data.check : undefined);
  if (kind === 'check') return { ...told, weight: isMended ? 60 : 82, headline: 'A check failed', code };
  return {
    ...told,
    weight: isMended ? 15 : 38,
    headline: `A call failed${step ? ` in ${stepName(state, step)}` : ''}`,
    code,
  };
}

function* seenPoints(recording: Recording): Generator<TurningPoint> {
  const track = trackOf(recording);
  for (const one of failuresOf(recording)) {
    yield sceneOf(
      `failure ${one.seq} ${one.call}`,
      track.positionOf(one),
      recording.at(one.seq),
      failure(recording, one),
    );
  }
  const files = unlistedFilesOf(recording).filter(({ isIncidental }) => !isIncidental);
  const [first] = files;
  if (first) {
    const fates = { kept: '', undone: ', undone later', allowed: ', allowed later' };
    yield sceneOf('off plan', track.positionOf(first), recording.at(first.seq), {
      ...TROUBLE,
      tone: 'caution',
      label: 'Off plan',
      weight: 86,
      headline: `The agent changed ${counted(files.length, 'file')} that the plan does not name`,
      lines: files.map(({ path, fate }) => `${inline(path, 100)}${fates[fate]}`),
      subjects: first.step ? [first.step] : [],
    });
  }
  for (const { seq, summary, wouldHold, step } of track.calls) {
    if (!wouldHold) continue;
    const moment = track.momentOf(seq);
    yield sceneOf(`unheld ${seq}`, track.positionOf(moment), recording.at(moment.seq), {
      ...TROUBLE,
      tone: 'caution',
      label: 'Not held',
      weight: 78,
      headline: 'Planhold would have asked a person first',
      code: summary,
      lines: [wouldHold],
      subjects: step ? [step] : [],
    });
  }
}

/** What a person is being asked right now. */
function waiting({ last }: Recording): Told | undefined {
  if (last.outcome || last.imported) return undefined;
  if (last.review && !last.review.changesRequested)
    return {
      ...WAITING,
      kind: 'review',
      headline: `Nothing ${last.starts > 0 ? 'more ' : ''}starts until a person approves`,
    };
  const subjects = last.requests.map(({ step }) => step);
  const call = last.heldCalls.find(({ state }) => state === 'waiting');
  if (subjects.length === 0)
    return call && { ...WAITING, kind: 'decision', headline: 'May the agent make this call?', code: call.action };
  const ids = subjects.map((uid) => findContent(last.graph, uid)?.id ?? '?');
  const code = runOf(last, subjects[0] ?? '').action;
  return { ...WAITING, kind: 'decision', headline: `May ${stepsNamed(ids)} run? It cannot be undone`, code, subjects };
}

/** Oldest first. */
export function turningPointsOf(recording: Recording): TurningPoint[] {
  const track = trackOf(recording);
  const points = [...seenPoints(recording)];
  for (const { event, before, after } of recording.moments()) {
    // Nobody reviewed an imported transcript in Planhold, whatever its log needs to say to let the work start.
    if (event.type === 'review_decided' && recording.last.imported?.isTranscript) continue;
    const told = toldOf(event, before, after);
    if (told) points.push(sceneOf(`event ${event.seq}`, track.positionOf(event), after, told));
  }
  const asked = waiting(recording);
  if (asked) points.push(sceneOf('waiting', track.stops.length + 0.5, recording.last, asked));
  return points.sort((one, other) => one.position - other.position);
}
