// What a share link is given: the next part of the log and of the run, masked and without code.
import type { RunRecord } from '../../plan/api/run-record.ts';
import { type Masked, maskedRecord, type SharedPage } from '../../plan/record/masking.ts';
import { privateTextsOf } from '../plans/private-texts.ts';
import { readPageOfJson } from './read-log.ts';
import { type RunServices, readCursor, readRunPage } from './read-run.ts';
import { MASK_RECORD, type MaskedRecord, sizeOfRecord } from './record-jobs.ts';

/** Whether the run has something that the reader with this cursor lacks. */
export async function isRunAhead({ recorder }: RunServices, plan: string, cursor?: string): Promise<boolean> {
  if (cursor === undefined) return false;
  const [known, run] = [readCursor(cursor), await recorder.state(plan)];
  return run.version !== known.version || run.lastSeq > known.after;
}

export async function maskVersionOf(services: RunServices, plan: string): Promise<string> {
  return (await privateTextsOf(services, await services.log.state(plan))).version;
}

export async function readSharedPage(
  services: RunServices,
  plan: string,
  after: number,
  cursor?: string,
): Promise<Masked<SharedPage>> {
  const { events, hasMore } = await readPageOfJson(services.store, plan, after);
  const state = await services.log.state(plan);
  const { known, version: maskVersion } = await privateTextsOf(services, state);
  const mask = (run?: RunRecord): Promise<MaskedRecord> =>
    services.jobs.run(sizeOfRecord(events, run), MASK_RECORD, events, run, known);
  if (cursor === undefined) return { ...(await mask()), maskVersion, hasMore };

  const { cursor: next, hasMore: hasMoreCalls, ...run } = await readRunPage(services, state, cursor);
  const record = await mask(run);
  // The reader adds the counts up, and has counted the calls that are sent again.
  const sentBefore = readCursor(cursor).after;
  const entries = run.entries.filter(({ seq }) => seq <= sentBefore);
  const again = maskedRecord({ events: [], run: { entries, hasCode: true } }, known);
  return {
    ...record,
    masked: record.masked - again.masked,
    maskVersion,
    hasMore: hasMore || hasMoreCalls,
    cursor: next,
  };
}
