import { useReactFlowStoreApi } from '@xyflow/react';
import { useLayoutEffect, useState } from 'react';
import type { Box } from '../layout/types.ts';
import { areaSeen, type Camera, cameraOf, type Frame, READABLE_ZOOM } from '../scene/camera.ts';
import { containsBox, grown, overlapOf, type Scene } from '../scene/scene.ts';

/** The area and level of detail that are drawn. Panning and zooming within it redraw nothing. */
export interface DrawnArea {
  scene: Scene;
  detail: 'full' | 'brief' | 'overview';
  area: Box;
  /** The zoom at which the overview is painted. */
  zoom: number;
}

const BRIEF_ZOOM = 0.3;
/** Drawn beyond each side of the view, as a share of it. */
const MARGIN = { cards: 0.3, canvas: 0.5 };
/** Until the camera first moves, cards out of view would only delay the picture. */
const FIRST_MARGIN = { ...MARGIN, cards: 0 };
/** How far a moving camera may stretch the overview before it is painted again. */
const MOST_STRETCH = 3;
const AT_REST_MS = 140;

function detailAt(scene: Scene, zoom: number): DrawnArea['detail'] {
  if (zoom >= READABLE_ZOOM) return 'full';
  return scene.isLarge || zoom < BRIEF_ZOOM ? 'overview' : 'brief';
}

function everything({ layout }: Scene, zoom: number): Box {
  return grown(layout.bounds, 12 / zoom);
}

/** Grown to the screen's own pixels: a canvas that lies between them is blurred. */
function onWholePixels({ x, y, width, height }: Box, camera: Camera): Box {
  const { zoom } = camera;
  const [left, top] = [Math.floor(x * zoom + camera.x), Math.floor(y * zoom + camera.y)];
  const [across, down] = [Math.ceil(width * zoom) + 1, Math.ceil(height * zoom) + 1];
  return { x: (left - camera.x) / zoom, y: (top - camera.y) / zoom, width: across / zoom, height: down / zoom };
}

function drawnAreaOf(scene: Scene, camera: Camera, frame: Frame, margins = MARGIN): DrawnArea {
  const { zoom } = camera;
  const detail = detailAt(scene, zoom);
  const seen = areaSeen(camera, frame);
  const margin = detail === 'full' ? margins.cards : margins.canvas;
  const near = grown(seen, seen.width * margin, seen.height * margin);
  const area = scene.isLarge ? onWholePixels(overlapOf(near, everything(scene, zoom)), camera) : scene.layout.bounds;
  return { scene, detail, zoom, area };
}

function stillServes(drawn: DrawnArea, camera: Camera, frame: Frame, stretch: number): boolean {
  const { scene, detail, area, zoom } = drawn;
  if (detail !== detailAt(scene, camera.zoom)) return false;
  if (!scene.isLarge) return true;
  if (detail === 'overview' && Math.max(zoom / camera.zoom, camera.zoom / zoom) > stretch) return false;
  const needed = overlapOf(areaSeen(camera, frame), scene.layout.bounds);
  return needed.width * needed.height === 0 || containsBox(grown(area, 1), needed);
}

export function useDrawnArea(scene: Scene, frame: Frame, first: Camera, root: HTMLElement): DrawnArea {
  const { viewportStore } = useReactFlowStoreApi();
  const [drawn, setDrawn] = useState(() => drawnAreaOf(scene, first, frame, FIRST_MARGIN));

  useLayoutEffect(() => {
    let resting: number | undefined;
    const review = (stretch: number): void => {
      const camera = cameraOf(viewportStore.getState().transform);
      setDrawn((old) =>
        old.scene === scene && stillServes(old, camera, frame, stretch) ? old : drawnAreaOf(scene, camera, frame),
      );
    };
    // Before React Flow has taken the first camera, its store holds a default.
    if (viewportStore.getState().width > 0) review(1);
    const unsubscribe = viewportStore.subscribe(({ transform }, before) => {
      if (transform === before.transform) return;
      review(MOST_STRETCH);
      root.toggleAttribute('data-moving', true);
      clearTimeout(resting);
      resting = window.setTimeout(() => {
        root.toggleAttribute('data-moving', false);
        review(1.01);
      }, AT_REST_MS);
    });
    return () => {
      unsubscribe();
      clearTimeout(resting);
      root.toggleAttribute('data-moving', false);
    };
  }, [viewportStore, scene, frame, root]);

  return drawn;
}
