// The files that a run changed and that the plan, as it was approved at the time, did not name.
import type { PlanEvent } from '../events/events.ts';
import type { PlanContent } from '../model/content.ts';
import type { PlanState } from '../model/state.ts';
import { isIncidental, isPlanned, namesFiles } from '../views/drift.ts';
import { changedBy, foldersIn, isEditingTool } from './coverage.ts';
import type { Recording } from './recording.ts';
import { type Moment, trackOf } from './track.ts';

export interface UnlistedFile extends Moment {
  path: string;
  step: string | null;
  /** A test of a planned file, a lockfile or generated output. */
  isIncidental: boolean;
  isOutsideProject?: true;
  /** What the user had last asked in mid-run. */
  prompt: string | null;
  /** What became of the change. */
  fate: 'kept' | 'undone' | 'allowed';
}

/** An approval fixes the plan's files, and so does a reviewer's own edit. */
function setsBaseline({ type, data, actor }: PlanEvent): boolean {
  return (
    type === 'plan_created' ||
    (type === 'review_decided' && data.decision === 'approve') ||
    (type === 'plan_revised' && actor.role !== 'agent')
  );
}

/** A log without calls has only the notes of editing tools. A long note was cut, and its last path with it. */
function notedFiles({ type, data }: PlanEvent): string[] {
  if (type !== 'tool_used' || !isEditingTool(data.tool)) return [];
  return data.summary.split(', ').filter((path) => !path.endsWith('…'));
}

/** Oldest first. A plan that names no file has none off it. */
export function unlistedFilesOf(recording: Recording): UnlistedFile[] {
  const track = trackOf(recording);
  const firstCalls = new Map<string, number>();
  for (const call of track.calls)
    for (const path of changedBy(call)) if (!firstCalls.has(path)) firstCalls.set(path, call.seq);

  const found: UnlistedFile[] = [];
  const seen = foldersIn(recording);
  let content: PlanContent = recording.at(1).content;
  for (const { event, after } of recording.moments()) {
    const { type, data, seq } = event;
    if (setsBaseline(event)) content = after.content;
    const paths = type === 'work_observed' ? data.files : track.calls.length === 0 ? notedFiles(event) : [];
    if (paths.length === 0 || !('step' in data)) continue;
    const approved: PlanState = { ...after, content };
    for (const path of paths) {
      if (seen.has(path)) continue;
      seen.add(path);
      if (!namesFiles(approved) || isPlanned(approved, path)) continue;
      const call = firstCalls.get(path);
      found.push({
        ...(call ? track.momentOf(call) : { seq }),
        path,
        step: (call ? recording.call(call)?.step : data.step) ?? null,
        isIncidental: isIncidental(approved, path),
        prompt: after.observed.prompt,
        fate: 'kept',
      });
    }
  }

  const standing = new Set(Object.values(recording.last.observed.work).flatMap(({ files }) => files));
  const approvedAtEnd = { ...recording.last, content };
  for (const file of found) {
    if (standing.size + track.calls.length > 0 && !standing.has(file.path)) file.fate = 'undone';
    else if (isPlanned(approvedAtEnd, file.path)) file.fate = 'allowed';
  }
  return [...found, ...editsOutsideProject(recording)].sort((a, b) => track.positionOf(a) - track.positionOf(b));
}

const WHOLE_PATH = /^(?:[~/]|[a-z]:[\\/])/i;

/** A call's `paths` are within the project, so only its summary names such a file. */
function editsOutsideProject(recording: Recording): UnlistedFile[] {
  const track = trackOf(recording);
  const found = new Map<string, UnlistedFile>();
  for (const { seq, tool, summary: path, paths, changes, outcome, step } of track.calls) {
    const isOutside = changes && outcome === 'ok' && paths.length === 0 && isEditingTool(tool) && WHOLE_PATH.test(path);
    if (!isOutside || found.has(path)) continue;
    const file = { path, step, isIncidental: false, isOutsideProject: true, prompt: null, fate: 'kept' } as const;
    found.set(path, { ...track.momentOf(seq), ...file });
  }
  return [...found.values()];
}

/** The first change that left the plan, other than an incidental one. */
export function firstOffPlan(files: readonly UnlistedFile[]): UnlistedFile | undefined {
  return files.find((file) => !file.isIncidental);
}
