import { useReactFlow } from '@xyflow/react';
import { useLayoutEffect, useMemo, useRef } from 'react';
import { clamp } from '../layout/model.ts';
import type { Box } from '../layout/types.ts';
import {
  areaSeen,
  type Camera,
  centredOn,
  type Frame,
  fitting,
  MAX_ZOOM,
  opening,
  READABLE_ZOOM,
  READING_ZOOM,
  reading,
  stepOfInterest,
} from '../scene/camera.ts';
import { containsBox, overlapOf, type Scene, visibleNodeOf } from '../scene/scene.ts';
import { useViewStore } from '../scene/view-store.ts';

const GLIDE_MS = 220;

export interface CameraControls {
  minZoom: number;
  zoomBy(factor: number): void;
  fit(): void;
  centreOn(x: number, y: number): void;
  /** Brings a step into view, if it is not there or is too small to make out. */
  reveal(uid: string): void;
  /** Holds a node at its place on screen through the next change of layout. */
  pin(uid: string): void;
  /** Stops fitting the view automatically, once the person has moved the camera. */
  stopAutoFit(): void;
}

/** Whether a new scene puts a visible or newly added step out of view. Large plans are laid out after the selection. */
function movesOutOfView(uid: string, before: Scene, scene: Scene, seen: Box): boolean {
  if (before.graph === scene.graph) return false;
  const [was, is] = [before, scene].map((each) => visibleNodeOf(each, uid));
  return is !== undefined && !containsBox(seen, is) && (!was || containsBox(seen, was));
}

/** Moves the camera for the controls, and when the scene, the frame or the chosen step changes. */
export function useCamera(scene: Scene, frame: Frame, selected: string | null): CameraControls {
  const flow = useReactFlow();
  const store = useViewStore();
  const memory = useRef({
    scene,
    frame,
    selected,
    byHand: false,
    pinned: null as string | null,
    heading: null as Camera | null,
  }).current;

  const controls = useMemo(() => {
    const { bounds } = scene.layout;
    const minZoom = Math.min(0.25, fitting(bounds, frame).zoom * 0.8);
    const current = (): Camera => memory.heading ?? flow.getViewport();
    const move = (camera: Camera, glide: boolean): void => {
      const duration = glide && !matchMedia('(prefers-reduced-motion: reduce)').matches ? GLIDE_MS : 0;
      memory.heading = camera;
      void flow.setViewport(camera, { duration, interpolate: 'linear' }).then(() => {
        if (memory.heading === camera) memory.heading = null;
      });
    };
    const steer = (camera: Camera, glide: boolean): void => {
      memory.byHand = true;
      move(camera, glide);
    };
    return {
      minZoom,
      current,
      move,
      zoomBy(factor: number): void {
        const camera = current();
        steer(centredOn(areaSeen(camera, frame), clamp(camera.zoom * factor, minZoom, MAX_ZOOM), frame), true);
      },
      fit: (): void => steer(fitting(bounds, frame), true),
      centreOn: (x: number, y: number): void =>
        steer(centredOn({ x, y, width: 0, height: 0 }, current().zoom, frame), false),
      reveal(uid: string): void {
        const [face, camera] = [visibleNodeOf(scene, uid), current()];
        if (!face) return;
        const target = { ...face, width: Math.min(face.width, (0.8 * frame.width) / camera.zoom) };
        const tooSmall = scene.isLarge && camera.zoom < READABLE_ZOOM;
        if (tooSmall) steer(reading(target, bounds, READING_ZOOM, frame), false);
        else if (!containsBox(areaSeen(camera, frame), target))
          steer(reading(target, bounds, camera.zoom, frame), true);
      },
      pin(uid: string): void {
        memory.pinned = uid;
      },
      stopAutoFit(): void {
        memory.byHand = true;
        memory.heading = null;
      },
    };
  }, [flow, memory, scene, frame]);

  useLayoutEffect(() => {
    const before = { ...memory };
    const moved = before.scene.layout !== scene.layout;
    Object.assign(memory, { scene, frame, selected, pinned: moved ? null : before.pinned });
    const { bounds, direction } = scene.layout;
    const camera = controls.current();
    const afresh = (): Camera =>
      opening(bounds, visibleNodeOf(scene, selected ?? stepOfInterest(store.getState().state) ?? ''), frame);
    const [was, is] = [before.scene, scene].map((each) => visibleNodeOf(each, before.pinned ?? ''));
    const seen = areaSeen(camera, frame);

    if (direction !== before.scene.layout.direction) controls.move(afresh(), false);
    else if (moved && was && is) {
      memory.byHand = true;
      controls.move(
        { ...camera, x: camera.x + (was.x - is.x) * camera.zoom, y: camera.y + (was.y - is.y) * camera.zoom },
        false,
      );
    } else if (moved) {
      const outgrown = containsBox(seen, before.scene.layout.bounds) && !containsBox(seen, bounds);
      const { width, height } = overlapOf(seen, bounds);
      const refolded = before.scene.graph === scene.graph;
      if (refolded || (outgrown && !memory.byHand) || width * height === 0) controls.move(afresh(), !refolded);
    } else if (frame !== before.frame && !memory.byHand) {
      // A banner that comes or goes changes only the height, and should leave the cards where they are.
      const cutOff = containsBox(areaSeen(camera, before.frame), bounds) && !containsBox(seen, bounds);
      if (cutOff || frame.width !== before.frame.width) controls.move(afresh(), false);
    }

    if (!selected) return;
    if (selected !== before.selected || frame !== before.frame || movesOutOfView(selected, before.scene, scene, seen)) {
      controls.reveal(selected);
    }
  }, [controls, memory, store, scene, frame, selected]);

  return controls;
}
