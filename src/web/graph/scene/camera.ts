// Pure camera calculations. A camera is React Flow's viewport; `frame` is the view's size on screen.
import { itemAt } from '../../../plan/model/chunked-list.ts';
import type { PlanState, StepRun } from '../../../plan/model/state.ts';
import { clamp } from '../layout/model.ts';
import type { Box } from '../layout/types.ts';

export interface Camera {
  x: number;
  y: number;
  zoom: number;
}

export interface Frame {
  width: number;
  height: number;
}

export const MAX_ZOOM = 2;
/** Below this a card's text is too small to read, and cards show less. */
export const READABLE_ZOOM = 0.6;
export const READING_ZOOM = 0.85;
const PADDING = 28;

/** The step to open on: one that waits for a person, else a failed or flagged one, else the next work. */
export function stepOfInterest(state: PlanState): string | undefined {
  const { steps } = state.content;
  const first = (wanted: (run: StepRun, uid: string) => boolean): string | undefined =>
    steps.find(({ uid }, position) => {
      const run = itemAt(state.runs, position);
      return !run.progress && wanted(run, uid);
    })?.uid;
  const { failed, flagged, running } = state.progress;
  return [
    state.block?.step,
    state.requests[0]?.step,
    state.findings.find(({ severity, step }) => severity === 'error' && step)?.step,
    failed > 0 && first((run, uid) => run.status === 'failed' && !state.graph.replacedBy.has(uid)),
    flagged > 0 && first((run) => run.flagged),
    running > 0 && first((run) => run.status === 'in_progress'),
    first((run) => run.status === 'pending'),
    steps[0]?.uid,
  ].find((uid): uid is string => typeof uid === 'string' && state.graph.positionOf.has(uid));
}

/** Converts React Flow's transform. */
export function cameraOf([x, y, zoom]: readonly [number, number, number]): Camera {
  return { x, y, zoom };
}

export function areaSeen({ x, y, zoom }: Camera, { width, height }: Frame): Box {
  return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

export function centredOn(box: Box, zoom: number, { width, height }: Frame): Camera {
  const [x, y] = [width / 2 - (box.x + box.width / 2) * zoom, height / 2 - (box.y + box.height / 2) * zoom];
  return { x: Math.round(x), y: Math.round(y), zoom };
}

export function fitting(bounds: Box, frame: Frame): Camera {
  const [width, height] = [Math.max(1, frame.width - 2 * PADDING), Math.max(1, frame.height - 2 * PADDING)];
  return centredOn(bounds, Math.min(1, width / bounds.width, height / bounds.height), frame);
}

/** Centres on `target`, but does not scroll past the plan's edges. */
export function reading(target: Box, bounds: Box, zoom: number, frame: Frame): Camera {
  const [wanted, middle] = [centredOn(target, zoom, frame), centredOn(bounds, zoom, frame)];
  const spareX = Math.max(0, (bounds.width * zoom - frame.width) / 2 + PADDING);
  const spareY = Math.max(0, (bounds.height * zoom - frame.height) / 2 + PADDING);
  return {
    x: Math.round(clamp(wanted.x, middle.x - spareX, middle.x + spareX)),
    y: Math.round(clamp(wanted.y, middle.y - spareY, middle.y + spareY)),
    zoom,
  };
}

/** The first camera: the whole plan if it is readable at that zoom, else the area around `target`. */
export function opening(bounds: Box, target: Box | undefined, frame: Frame): Camera {
  const whole = fitting(bounds, frame);
  if (!target) return whole;
  // A column is scrolled with its text, so it keeps the size of its cards.
  if (bounds.width === target.width && whole.zoom < READING_ZOOM) {
    return reading(target, bounds, fitting({ ...bounds, height: 1 }, frame).zoom, frame);
  }
  return whole.zoom >= READABLE_ZOOM ? whole : reading(target, bounds, READING_ZOOM, frame);
}
