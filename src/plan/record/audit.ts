// Compares the plan as approved with what happened.

import type { EventOf } from '../events/events.ts';
import { findContent, isGroup } from '../model/graph.ts';
import { unplannedCalls } from '../model/held-calls.ts';
import { runOf } from '../model/runs.ts';
import { hasRun, isWatched } from './coverage.ts';
import { type Departure, departuresIn } from './departures.ts';
import { actorName } from './narration.ts';
import { type UnlistedFile, unlistedFilesOf } from './off-plan.ts';
import type { Recording } from './recording.ts';
import { type Moment, trackOf } from './track.ts';

export interface IrreversibleAct extends Moment {
  /** Absent for an unplanned call. */
  step?: string;
  action: string | null;
  confirmedBy: string[];
  result: string;
  /** False for one that was declined, or never reached. */
  hasRun: boolean;
}

export interface Audit {
  /** The first approval. Without one, departures count from the plan as it was submitted. */
  approval: EventOf<'review_decided'> | undefined;
  departures: Departure[];
  unapproved: (Moment & { step: string | undefined; why: string })[];
  irreversible: IrreversibleAct[];
  unlistedFiles: UnlistedFile[];
}

const CALL_RESULTS = {
  waiting: 'Not decided',
  confirmed: 'Not made',
  declined: 'Declined',
  lapsed: 'Not made',
  withdrawn: 'Withdrawn',
};

const CALL_ENDINGS = {
  ok: 'It ran',
  failed: 'It ran and failed',
  interrupted: 'It ran and was interrupted',
  unknown: 'It ran, with no result given',
};

export function auditOf(recording: Recording): Audit {
  const approval = recording.events.find(
    (event): event is EventOf<'review_decided'> => event.type === 'review_decided' && event.data.decision === 'approve',
  );
  const audit: Audit = {
    approval,
    departures: [],
    unapproved: [],
    irreversible: [],
    unlistedFiles: unlistedFilesOf(recording),
  };
  const { departures, unapproved, irreversible } = audit;
  const confirmers = new Map<string, string[]>();
  const acts = new Map<string, IrreversibleAct>();
  let unseen: Departure[] = [];

  for (const { event, before, after } of recording.moments()) {
    const { type, data, seq } = event;
    const by = actorName(event, after);
    const counts = seq > (approval?.seq ?? 0);
    if (type === 'review_decided' && data.decision === 'approve') {
      for (const departure of unseen) departure.approvedAt = seq;
      unseen = [];
    } else if (event.type === 'plan_revised' && counts) {
      const found = departuresIn(event, before, after);
      for (const departure of found) departures.push(departure);
      unseen = unseen.concat(found);
    } else if (type === 'step_skipped' && counts) {
      departures.push({ seq, step: data.step, kind: 'Skipped', by, detail: data.reason });
    } else if (type === 'run_accepted' && counts) {
      for (const step of data.cancelled) departures.push({ seq, step, kind: 'Left out', by });
    } else if (type === 'finding_raised' && data.finding.code === 'ran_without_approval') {
      unapproved.push({ seq, step: data.finding.step, why: data.finding.message });
    } else if (type === 'confirmation_given') {
      const isSecond = runOf(before, data.step).confirmations.at(-1)?.state === 'awaiting_second';
      confirmers.set(data.step, [...(isSecond ? (confirmers.get(data.step) ?? []) : []), by]);
    } else if (type === 'confirmation_declined') {
      irreversible.push({
        seq,
        step: data.step,
        action: data.action,
        confirmedBy: [],
        result: `Declined by ${by}`,
        hasRun: false,
      });
    } else if (type === 'step_started') {
      const { step, attempt, action } = data;
      if (attempt > 1 && counts) departures.push({ seq, step, kind: 'Retried', by });
      const isUnseen = unseen.some((one) => one.step === step && one.isNewWork && needsApproval(recording, one));
      if (approval && isUnseen && !data.reported)
        unapproved.push({ seq, step, why: 'The agent added or changed it after the last approval.' });
      const wasConfirmed = runOf(before, step).confirmations.at(-1)?.state === 'valid';
      if (!wasConfirmed && !findContent(after.graph, step)?.irreversible) continue;
      const act = {
        seq,
        step,
        action,
        confirmedBy: (wasConfirmed && confirmers.get(step)) || [],
        result: 'No result reported',
        hasRun: true,
      };
      irreversible.push(act);
      acts.set(step, act);
    } else if (type === 'step_completed' || type === 'step_failed') {
      const act = acts.get(data.step);
      const [word, detail] = type === 'step_failed' ? ['Failed', data.reason] : ['Completed', data.evidence];
      if (act && !(type === 'step_failed' && data.declined)) act.result = detail ? `${word}: ${detail}` : word;
    }
  }

  const { last } = recording;
  for (const { id, action, confirmedBy, state, outcome, decidedSeq, addsFiles, hazards, guards } of unplannedCalls(
    last,
  )) {
    // An edit that waited only because it was off plan can be undone.
    if (addsFiles && !hazards?.length && !guards?.length) continue;
    const decliner = state === 'declined' && decidedSeq ? ` by ${recording.event(decidedSeq).actor.name}` : '';
    const result = state === 'used' ? CALL_ENDINGS[outcome ?? 'unknown'] : CALL_RESULTS[state] + decliner;
    const names = confirmedBy.map(({ name }) => name);
    irreversible.push({ seq: decidedSeq ?? id, action, confirmedBy: names, result, hasRun: state === 'used' });
  }
  for (const call of recording.run.calls) {
    if (!call.wouldHold || !hasRun(call)) continue;
    const { summary, outcome, wouldHold, isResultUnknown } = call;
    const act = { ...trackOf(recording).momentOf(call.seq), step: call.step ?? undefined };
    const ending =
      CALL_ENDINGS[outcome === 'refused' || outcome === 'running' || isResultUnknown ? 'unknown' : outcome];
    const result = `${ending}. Planhold would have held it: ${wouldHold}`;
    irreversible.push({ ...act, action: summary, confirmedBy: [], result, hasRun: true });
    unapproved.push({ ...act, why: `Planhold would have held ${summary} — ${wouldHold}` });
  }
  const listed = new Set(irreversible.map(({ step }) => step));
  for (const { uid, irreversible: isIrreversible } of last.content.steps) {
    if (!isIrreversible || listed.has(uid) || isGroup(last.graph, uid)) continue;
    const { action, confirmations, status } = runOf(last, uid);
    const confirmedBy = (confirmations.at(-1)?.state === 'valid' && confirmers.get(uid)) || [];
    const seen = uid in last.observed.work ? 'Worked on, but no start was reported' : 'Not seen to run';
    const result =
      status === 'completed' ? 'Reported done, with no start' : isWatched(recording) ? seen : 'No start was reported';
    irreversible.push({ seq: last.seq, step: uid, action, confirmedBy, result, hasRun: status === 'completed' });
  }
  return audit;
}

/** A reviewer's own change counts as approved, and another try is no change to the plan. */
export function needsApproval(recording: Recording, { seq, kind }: Departure): boolean {
  return kind !== 'Retried' && recording.event(seq).actor.role === 'agent';
}
