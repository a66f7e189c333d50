// The stretches of work between a run's turning points.
import { findContent } from '../../model/graph.ts';
import { runOf } from '../../model/runs.ts';
import type { PlanState } from '../../model/state.ts';
import { counted, listed, stepsNamed } from '../../text/wording.ts';
import { changedBy } from '../coverage.ts';
import type { Recording } from '../recording.ts';
import { inline } from '../sections.ts';
import { lengthText } from '../timeline.ts';
import { trackOf } from '../track.ts';
import { MOST, passage, type Scene, stepsAround } from './scene.ts';

/** A step that was started or finished, or a call that changed something. */
export interface Deed {
  position: number;
  step: string | null;
  kind: 'started' | 'finished' | 'call';
  files: readonly string[];
}

function allDeeds(recording: Recording): Deed[] {
  return trackOf(recording).stops.flatMap(({ seq, call }, at): Deed | [] => {
    const position = at + 1;
    const made = recording.call(call ?? 0);
    if (made) {
      const files = changedBy(made);
      const isWork = made.changes && made.outcome === 'ok' && (made.step !== null || files.length > 0);
      return isWork ? { position, step: made.step, kind: 'call', files } : [];
    }
    const { type, data } = recording.event(seq);
    if (type !== 'step_started' && type !== 'step_completed') return [];
    return { position, step: data.step, kind: type === 'step_started' ? 'started' : 'finished', files: [] };
  });
}

/** A call outside every step is told as work only in a run that has no other. Otherwise it is off plan, or of no note. */
export function deedsOf(recording: Recording): Deed[] {
  const all = allDeeds(recording);
  return all.some(({ step }) => step !== null) ? all.filter(({ step }) => step !== null) : all;
}

function named(state: PlanState, uids: string[]): string {
  const inOrder = uids.toSorted(
    (one, other) => (state.graph.positionOf.get(one) ?? 0) - (state.graph.positionOf.get(other) ?? 0),
  );
  const ids = inOrder.map((uid) => findContent(state.graph, uid)?.id ?? '?');
  const text = stepsNamed(ids);
  return ids.length > 4 || text.length > 40 ? counted(ids.length, 'step') : text;
}

/** Only a report says that a step is done. What was merely seen is "worked on". */
function headlineOf(state: PlanState, deeds: readonly Deed[]): { headline: string; subjects: string[] } {
  const stepsOf = (kind: Deed['kind']): string[] => [
    ...new Set(
      deeds.flatMap((deed) =>
        deed.kind === kind && deed.step && findContent(state.graph, deed.step) ? deed.step : [],
      ),
    ),
  ];
  const finished = stepsOf('finished');
  const seen = stepsOf('call').filter((uid) => !finished.includes(uid));
  const running = stepsOf('started').filter((uid) => runOf(state, uid).status === 'in_progress' && !seen.includes(uid));
  const parts = [
    finished.length > 0 && `finished ${named(state, finished)}`,
    seen.length > 0 && `worked on ${named(state, seen)}`,
    running.length > 0 && `started ${named(state, running)}`,
  ].filter((part) => part !== false);
  return {
    headline: `The agent ${parts.join(', and ') || 'changed files outside any step'}`,
    subjects: [...finished, ...seen, ...running],
  };
}

/** `deeds` has at least one. */
export function workScene(recording: Recording, deeds: readonly Deed[]): Scene {
  const track = trackOf(recording);
  const [from, to] = [deeds[0]?.position ?? 1, deeds.at(-1)?.position ?? 1];
  // What a call did reaches the log just after it.
  let { seq } = track.stop(to);
  while (recording.events[seq]?.type === 'work_observed') seq += 1;
  const state = recording.at(seq);
  const { headline, subjects } = headlineOf(state, deeds);
  const files = [...new Set(deeds.flatMap((deed) => deed.files))];
  const names = files.map((path) => inline(path.slice(path.lastIndexOf('/') + 1), 36));
  const took = track.stop(to).time - track.stop(from).time;
  const lines = [
    files.length > 0 && `Changed ${listed([...new Set(names)], 3)}.`,
    took >= 1000 && `This took ${lengthText(took)}.`,
  ].filter((line) => line !== false);
  return {
    key: `work ${from}`,
    kind: 'work',
    tone: 'running',
    label: 'The work',
    headline: passage(headline, MOST.headline),
    lines,
    steps: stepsAround(state, subjects),
    position: to,
  };
}
