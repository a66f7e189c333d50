// Compares the plan as approved with what happened.

import { WOULD_HOLD } from '../api/activity.ts';
import type { EventOf } from '../events/events.ts';
import { findContent, isGroup } from '../model/graph.ts';
import { unplannedCalls } from '../model/held-calls.ts';
import { runOf } from '../model/runs.ts';
import type { PlanState } from '../model/state.ts';
import { sameWording } from '../model/step-fields.ts';
import type { Recording } from './recording.ts';

export interface Departure {
  seq: number;
  step: string;
  kind: 'Added' | 'Changed' | 'Dropped' | 'Skipped' | 'Retried';
  by: string;
  /** The later approval that covered this change. */
  approvedAt?: number;
}

export interface IrreversibleAct {
  seq: number;
  /** Absent for an unplanned call. */
  step?: string;
  action: string | null;
  confirmedBy: string[];
  result: string;
}

export interface Audit {
  /** The first approval. Without one, departures count from the plan as it was submitted. */
  approval: EventOf<'review_decided'> | undefined;
  departures: Departure[];
  unapproved: { seq: number; step: string | undefined; why: string }[];
  irreversible: IrreversibleAct[];
  unlistedFiles: { path: string; step: string; seq: number }[];
}

const WRITING_TOOL =
  /^(?:write|(?:multi|notebook)?edit|replace|(?:apply_?)?patch|(?:write|edit|create|delete)_file|strreplace|delete)$/i;

function isListed(path: string, { content }: PlanState): boolean {
  const plain = (text: string): string => text.replaceAll('\\', '/').replace(/^\.?\/|\/$/g, '');
  // A hook gives the path from the root of the disk, and a plan from that of the repository; it may list a folder.
  return content.fields.files.some((file) => `/${plain(path)}/`.includes(`/${plain(file.path)}/`));
}

function departuresIn({ seq, actor }: EventOf<'plan_revised'>, before: PlanState, after: PlanState): Departure[] {
  const found: Departure[] = [];
  const note = (step: string, kind: Departure['kind']): number =>
    found.push({ seq, step, kind, by: actor.role === 'agent' ? after.agent : actor.name });
  for (const step of after.content.steps) {
    const old = findContent(before.graph, step.uid);
    if (step.dropped || old === step) continue;
    if (!old || old.dropped) note(step.uid, 'Added');
    else if (!sameWording(old, step) || old.irreversible !== step.irreversible) note(step.uid, 'Changed');
  }
  for (const { uid, dropped } of before.content.steps)
    if (!dropped && findContent(after.graph, uid)?.dropped !== false) note(uid, 'Dropped');
  return found;
}

const CALL_RESULTS = {
  waiting: 'Not decided',
  confirmed: 'Not made',
  declined: 'Declined',
  used: 'Made',
  lapsed: 'Not made',
  withdrawn: 'Withdrawn',
};

export function auditOf(recording: Recording): Audit {
  const approval = recording.events.find(
    (event): event is EventOf<'review_decided'> => event.type === 'review_decided' && event.data.decision === 'approve',
  );
  const audit: Audit = { approval, departures: [], unapproved: [], irreversible: [], unlistedFiles: [] };
  const { departures, unapproved, irreversible, unlistedFiles } = audit;
  const confirmers = new Map<string, string[]>();
  const acts = new Map<string, IrreversibleAct>();
  const seenFiles = new Set<string>();
  let approved: PlanState | undefined;
  let unseen: Departure[] = [];

  for (const { event, before, after } of recording.moments()) {
    const { type, data, seq, actor } = event;
    const by = actor.role === 'agent' ? after.agent : actor.name;
    const counts = seq > (approval?.seq ?? 0);
    if (type === 'review_decided' && data.decision === 'approve') {
      approved = after;
      for (const departure of unseen) departure.approvedAt = seq;
      unseen = [];
    } else if (event.type === 'plan_revised' && counts) {
      const found = departuresIn(event, before, after);
      for (const departure of found) departures.push(departure);
      unseen = unseen.concat(found);
    } else if (type === 'step_skipped' && counts) departures.push({ seq, step: data.step, kind: 'Skipped', by });
    else if (type === 'finding_raised' && data.finding.code === 'ran_without_approval') {
      unapproved.push({ seq, step: data.finding.step, why: data.finding.message });
    } else if (type === 'finding_raised' && data.finding.code === WOULD_HOLD) {
      unapproved.push({ seq, step: data.finding.step, why: `Planhold would have held ${data.finding.message}` });
    } else if (type === 'confirmation_given') {
      const isSecond = runOf(before, data.step).confirmations.at(-1)?.state === 'awaiting_second';
      confirmers.set(data.step, [...(isSecond ? (confirmers.get(data.step) ?? []) : []), by]);
    } else if (type === 'confirmation_declined') {
      irreversible.push({ seq, step: data.step, action: data.action, confirmedBy: [], result: `Declined by ${by}` });
    } else if (type === 'step_started') {
      const { step, attempt, action } = data;
      if (attempt > 1 && counts) departures.push({ seq, step, kind: 'Retried', by });
      if (approved && !data.reported && unseen.some((one) => one.step === step && !isByReviewer(recording, one)))
        unapproved.push({ seq, step, why: 'The agent added or changed it after the last approval.' });
      const wasConfirmed = runOf(before, step).confirmations.at(-1)?.state === 'valid';
      if (!wasConfirmed && !findContent(after.graph, step)?.irreversible) continue;
      const act = {
        seq,
        step,
        action,
        confirmedBy: (wasConfirmed && confirmers.get(step)) || [],
        result: 'No result reported',
      };
      irreversible.push(act);
      acts.set(step, act);
    } else if (type === 'step_completed' || type === 'step_failed') {
      const act = acts.get(data.step);
      const [word, detail] = type === 'step_failed' ? ['Failed', data.reason] : ['Completed', data.evidence];
      if (act && !(type === 'step_failed' && data.declined)) act.result = detail ? `${word}: ${detail}` : word;
    } else if (type === 'tool_used' && WRITING_TOOL.test(data.tool)) {
      for (const path of data.summary.split(', ')) {
        if (!seenFiles.has(path) && !isListed(path, approved ?? after))
          unlistedFiles.push({ path, step: data.step, seq });
        seenFiles.add(path);
      }
    }
  }

  const { last } = recording;
  for (const { id, action, confirmedBy, state } of unplannedCalls(last)) {
    const result = CALL_RESULTS[state];
    irreversible.push({ seq: id, action, confirmedBy: confirmedBy.map(({ name }) => name), result });
  }
  const listed = new Set(irreversible.map(({ step }) => step));
  for (const { uid, irreversible: isIrreversible } of last.content.steps) {
    if (!isIrreversible || listed.has(uid) || isGroup(last.graph, uid)) continue;
    const { action, confirmations } = runOf(last, uid);
    const confirmedBy = (confirmations.at(-1)?.state === 'valid' && confirmers.get(uid)) || [];
    irreversible.push({ seq: last.seq, step: uid, action, confirmedBy, result: 'Did not run' });
  }
  return audit;
}

/** A reviewer's own change counts as approved. */
function isByReviewer(recording: Recording, { seq }: Departure): boolean {
  return recording.event(seq).actor.role !== 'agent';
}
