// How much of a run Planhold could see, so that a report never takes "not seen" for "did not happen".

import { isCall } from '../api/activity.ts';
import type { RecordedCall } from '../api/run-record.ts';
import { counted } from '../text/wording.ts';
import type { Recording } from './recording.ts';

const EDITING_TOOL =
  /^(?:write|(?:multi|notebook)?edit|replace|(?:apply_?)?patch|(?:write|edit|create|delete)_file|strreplace|delete)$/i;

export function isEditingTool(tool: string): boolean {
  return EDITING_TOOL.test(tool);
}

/** A hook or a transcript showed the agent's calls. */
export function isWatched({ last, run }: Recording): boolean {
  return last.enforcedBy !== null || last.imported?.isTranscript === true || run.calls.length > 0;
}

export function hasRun({ outcome }: RecordedCall): boolean {
  return outcome !== 'refused' && outcome !== 'running';
}

/** The files that a call is known to have changed. One that failed changed only what a checkpoint shows. */
export function changedBy(call: RecordedCall): readonly string[] {
  return call.changes && hasRun(call) && (call.outcome !== 'failed' || call.checkpoint) ? call.paths : [];
}

/** Without a checkpoint, a command such as `mkdir` names a folder as changed. It shows by the files changed within it. */
export function foldersIn({ last }: Recording): Set<string> {
  const folders = new Set<string>();
  for (const path of Object.values(last.observed.work).flatMap(({ files }) => files))
    for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) folders.add(path.slice(0, end));
  return folders;
}

/** What the record cannot show, a sentence each. */
export function blindSpots(recording: Recording): string[] {
  if (!isWatched(recording)) return ['No hook watched this agent, so only its own reports are known.'];
  const { calls, entries } = recording.run;
  const unchecked = calls.filter(
    (call) => call.changes && hasRun(call) && !call.checkpoint && !isEditingTool(call.tool),
  );
  const uncovered = new Set(calls.flatMap(({ checkpoint }) => checkpoint?.uncovered ?? []));
  const hasGap = entries.some((entry) => !isCall(entry) && entry.kind === 'gap');
  return [
    calls.length === 0 && recording.last.starts > 0 && 'No call is on record, so what commands wrote is not known.',
    unchecked.length > 0 &&
      `${counted(unchecked.length, 'command')} ran with no checkpoint, so other files may have changed unseen.`,
    uncovered.size > 0 && `Checkpoints leave out ${counted(uncovered.size, 'path')}, as ignored or too large.`,
    hasGap && 'Some calls did not reach the server, and are missing.',
  ].filter((line) => line !== false);
}
