// The jobs that mask a record and write it out. Events come as JSON, which is quick to copy and to measure.
import { type WriteFormat, writePlan } from '../../formats/index.ts';
import { type RunRecord, withoutCode } from '../../plan/api/run-record.ts';
import type { PlanEvent } from '../../plan/events/events.ts';
import type { Plan } from '../../plan/model/schema.ts';
import { maskedRecord, maskWithin } from '../../plan/record/masking.ts';
import { traceOf } from '../../plan/record/otlp.ts';
import type { PrivateTexts } from '../../plan/record/private-texts.ts';
import { pullRequestMarkdown } from '../../plan/record/pull-request.ts';
import { Recording } from '../../plan/record/recording.ts';
import { reportMarkdown } from '../../plan/record/report-markdown.ts';
import { patchView } from '../../run/changes.ts';
import { recordedChanges } from '../../run/recorded-changes.ts';
import { defineJob, lengthOfAll } from '../worker/job.ts';

/** A call's usual length, in characters. */
const CALL_LENGTH = 300;

export function sizeOfRecord(events: readonly string[], run: RunRecord | undefined): number {
  return lengthOfAll(events) + (run?.entries.length ?? 0) * CALL_LENGTH;
}

const parsed = (events: readonly string[]): PlanEvent[] => events.map((json) => JSON.parse(json));

export type MaskedRecord = ReturnType<typeof maskedRecord>;

function maskRecord(events: string[], run: RunRecord | undefined, known: PrivateTexts): MaskedRecord {
  return maskedRecord({ events: parsed(events), run }, known);
}

export interface RecordOptions {
  /** For `html` the result is the JSON that goes in the page. */
  format: 'html' | 'report' | 'pr' | 'otlp';
  /** Undefined leaves it unmasked. */
  known: PrivateTexts | undefined;
  code: boolean;
  url: string;
  now: number;
}

function writeRecordText(log: string[], run: RunRecord, { format, known, code, url, now }: RecordOptions): string {
  const events = parsed(log);
  const record = known
    ? maskedRecord({ events, run }, known, { code })
    : { events, run: code ? run : withoutCode(run), masked: null };
  if (format === 'html') return JSON.stringify({ ...record, now }).replaceAll('<', '\\u003c');
  const recording = new Recording(record.events, record.run);
  if (format === 'otlp') return `${JSON.stringify(traceOf(recording, record))}\n`;
  if (format === 'pr') return pullRequestMarkdown(recording, record.masked);
  const { last } = recording;
  const patch = code ? patchView(last, recordedChanges(recording, recording.run.calls, last.seq), {}) : '';
  return reportMarkdown(recording, record.masked, { url, now, patch });
}

function writePlanFile(plan: Plan, format: WriteFormat, known: PrivateTexts | undefined): string {
  return writePlan(known ? maskWithin(plan, known).value : plan, format);
}

export const MASK_RECORD = defineJob(import.meta.url, maskRecord);
export const WRITE_RECORD = defineJob(import.meta.url, writeRecordText);
export const WRITE_PLAN = defineJob(import.meta.url, writePlanFile);
