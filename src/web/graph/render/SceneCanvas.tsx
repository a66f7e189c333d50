import { type CSSProperties, type ReactElement, useLayoutEffect, useRef } from 'react';
import type { PlanState } from '../../../plan/model/state.ts';
import type { Box } from '../layout/types.ts';
import { grown, touches, visibleNodeOf } from '../scene/scene.ts';
import { useViewStore, type View } from '../scene/view-store.ts';
import { readColours, watchTheme } from './colours.ts';
import { paint, SPILL, type Surface } from './paint.ts';

/** Past this many, one pass over everything is quicker than a pass for each. */
const MOST_PATCHED = 24;
/** When many steps change at once, as in scrubbing a replay, the minimap repaints after this delay. */
const SKETCH_LAG_MS = 400;
const MOST_SKETCHED_AT_ONCE = 2;

/** The steps whose run changed between two states of one revision. Unchanged chunks of runs are skipped. */
function movedSteps(before: PlanState, after: PlanState): string[] {
  const moved =
    before.requests === after.requests ? [] : [...before.requests, ...after.requests].map(({ step }) => step);
  let position = 0;
  after.runs.forEach((chunk, index) => {
    const old = before.runs[index];
    if (old !== chunk) {
      chunk.forEach((run, at) => {
        if (old?.[at] !== run) moved.push(after.content.steps[position + at]?.uid ?? '');
      });
    }
    position += chunk.length;
  });
  return moved;
}

interface SceneCanvasProps {
  /** The part of the scene that it shows. Keep its identity, or the canvas is painted afresh. */
  area: Box;
  zoom: number;
  sketch?: boolean;
  style: CSSProperties;
}

/** Paints the scene on a canvas and subscribes to the plan. A step's event repaints only the pixels around that step. */
export function SceneCanvas({ area, zoom, sketch = false, style }: SceneCanvasProps): ReactElement {
  const store = useViewStore();
  const canvas = useRef<HTMLCanvasElement>(null);

  useLayoutEffect(() => {
    const element = canvas.current;
    const context = element?.getContext('2d');
    if (!element || !context) return;
    const density = zoom * Math.min(2, devicePixelRatio);
    element.width = Math.max(1, Math.round(area.width * density));
    element.height = Math.max(1, Math.round(area.height * density));
    const [scaleX, scaleY] = [element.width / area.width, element.height / area.height];
    const surface: Surface = { context, colours: readColours(element), pixel: 1 / zoom, sketch };

    const repaint = (view: View, part: Box): void => {
      // Whole pixels, or the patch would leave a seam.
      const [left, top] = [Math.floor((part.x - area.x) * scaleX), Math.floor((part.y - area.y) * scaleY)];
      const [width, height] = [Math.ceil(part.width * scaleX) + 1, Math.ceil(part.height * scaleY) + 1];
      context.save();
      context.beginPath();
      context.rect(left, top, width, height);
      context.clip();
      context.clearRect(left, top, width, height);
      context.setTransform(scaleX, 0, 0, scaleY, -area.x * scaleX, -area.y * scaleY);
      paint(surface, view, {
        x: area.x + left / scaleX,
        y: area.y + top / scaleY,
        width: width / scaleX,
        height: height / scaleY,
      });
      context.restore();
    };
    repaint(store.getState(), area);

    const stopWatching = watchTheme(() => {
      surface.colours = readColours(element);
      repaint(store.getState(), area);
    });
    let lag: ReturnType<typeof setTimeout> | undefined;
    const catchUp = (): void => {
      lag = undefined;
      repaint(store.getState(), area);
    };
    const unsubscribe = store.subscribe((view, before) => {
      const moved =
        view.scene === before.scene && view.emphasis === before.emphasis && movedSteps(before.state, view.state);
      if (sketch && moved && moved.length > MOST_SKETCHED_AT_ONCE) lag ??= setTimeout(catchUp, SKETCH_LAG_MS);
      if (lag !== undefined && moved) return;
      if (!moved || moved.length > MOST_PATCHED) return repaint(view, area);
      for (const uid of moved) {
        const face = visibleNodeOf(view.scene, uid);
        const part = face && grown(face, SPILL / zoom);
        if (part && touches(part, area)) repaint(view, part);
      }
    });
    return () => {
      clearTimeout(lag);
      stopWatching();
      unsubscribe();
    };
  }, [store, area, zoom, sketch]);

  return <canvas ref={canvas} className="graph-canvas" style={style} />;
}
