import { useReactFlowStoreApi } from '@xyflow/react';
import { type PointerEvent, type ReactElement, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useIsPainted } from '../../ui/useIsPainted.ts';
import type { Box } from '../layout/types.ts';
import { areaSeen, cameraOf, type Frame } from '../scene/camera.ts';
import { containsBox, grown, overlapOf } from '../scene/scene.ts';
import { SceneCanvas } from './SceneCanvas.tsx';

const SIZE = { width: 152, height: 112, least: 56, padding: 6 };

interface MinimapProps {
  bounds: Box;
  frame: Frame;
  onPoint(x: number, y: number): void;
}

/** A small map of the whole plan, shown while part of the plan is out of view. */
export function Minimap({ bounds, frame, onPoint }: MinimapProps): ReactElement {
  const { viewportStore } = useReactFlowStoreApi();
  const viewbox = useRef<HTMLDivElement>(null);
  const [needed, setNeeded] = useState(false);
  // Paint the minimap after the graph's first frame.
  const opened = useIsPainted();
  const { zoom, area } = useMemo(() => {
    const fit = Math.min(SIZE.width / bounds.width, SIZE.height / bounds.height, 0.15);
    const padding = (length: number): number => Math.max(SIZE.padding / fit, (SIZE.least / fit - length) / 2);
    return { zoom: fit, area: grown(bounds, padding(bounds.width), padding(bounds.height)) };
  }, [bounds]);

  useLayoutEffect(() => {
    const follow = (): void => {
      const seen = areaSeen(cameraOf(viewportStore.getState().transform), frame);
      setNeeded(!containsBox(seen, bounds));
      const { x, y, width, height } = overlapOf(seen, area);
      Object.assign(viewbox.current?.style ?? {}, {
        transform: `translate(${(x - area.x) * zoom}px, ${(y - area.y) * zoom}px)`,
        width: `${Math.round(width * zoom)}px`,
        height: `${Math.round(height * zoom)}px`,
      });
    };
    follow();
    return viewportStore.subscribe(follow);
  }, [viewportStore, bounds, frame, area, zoom]);

  const point = (event: PointerEvent<HTMLDivElement>): void => {
    if (event.type === 'pointerdown') event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { left, top } = event.currentTarget.getBoundingClientRect();
    onPoint(area.x + (event.clientX - left) / zoom, area.y + (event.clientY - top) / zoom);
  };
  return (
    <div className="graph-minimap" hidden={!needed || !opened} aria-hidden onPointerDown={point} onPointerMove={point}>
      {opened && (
        <SceneCanvas area={area} zoom={zoom} sketch style={{ width: area.width * zoom, height: area.height * zoom }} />
      )}
      <div ref={viewbox} className="graph-viewbox" />
    </div>
  );
}
