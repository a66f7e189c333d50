// What a share link is given: the next part of the log and of the run, masked and without code.
import { maskedRecord, type SharedRecord } from '../../plan/record/masking.ts';
import { readPage } from './read-log.ts';
import { type RunServices, readCursor, readRunPage } from './read-run.ts';

/** Whether the run has something that the reader with this cursor lacks. */
export async function isRunAhead({ recorder }: RunServices, plan: string, cursor?: string): Promise<boolean> {
  if (cursor === undefined) return false;
  const [known, run] = [readCursor(cursor), await recorder.state(plan)];
  return run.version !== known.version || run.lastSeq > known.after;
}

export async function readSharedPage(
  services: RunServices,
  plan: string,
  after: number,
  cursor?: string,
): Promise<SharedRecord & { masked: number; hasMore: boolean; cursor?: string }> {
  const { events, hasMore } = await readPage(services.store, plan, after);
  const state = await services.log.state(plan);
  const options = { workspace: state.workspace };
  if (cursor === undefined) return { ...maskedRecord(events, undefined, options), hasMore };

  const { cursor: next, hasMore: hasMoreCalls, ...run } = await readRunPage(services, state, cursor);
  const record = maskedRecord(events, run, options);
  // The reader adds the counts up, and has counted the calls that are sent again.
  const sentBefore = readCursor(cursor).after;
  const again = maskedRecord([], { entries: run.entries.filter(({ seq }) => seq <= sentBefore), hasCode: true });
  return { ...record, masked: record.masked - again.masked, hasMore: hasMore || hasMoreCalls, cursor: next };
}
