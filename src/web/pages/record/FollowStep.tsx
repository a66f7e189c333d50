import { useReactFlow } from '@xyflow/react';
import { useEffect } from 'react';
import { useOverlayHost } from '../../graph/render/overlay.ts';
import { fitting, READABLE_ZOOM, reading } from '../../graph/scene/camera.ts';
import { visibleNodeOf } from '../../graph/scene/scene.ts';
import { useView } from '../../graph/scene/view-store.ts';

const CLOSE_ZOOM = 1.5;
const GLIDE_MS = 600;
/** Move the camera only when scrubbing pauses. Following each move would blur and redraw the cards. */
const REST_MS = 200;

/** An overlay that keeps a step in view. `closely` fills the screen with it, or with the plan if there is no step. */
export function FollowStep({ step, closely }: { step: string | undefined; closely?: boolean }): null {
  const { root, camera } = useOverlayHost();
  const flow = useReactFlow();
  const scene = useView((view) => view.scene);
  useEffect(() => {
    if (!closely) {
      // Do not follow if the person has zoomed out on a large plan.
      const follow = (): void =>
        step && (!scene.isLarge || flow.getZoom() >= READABLE_ZOOM) ? camera.reveal(step) : undefined;
      const timer = setTimeout(follow, REST_MS);
      return () => clearTimeout(timer);
    }
    const frame = { width: root.clientWidth, height: root.clientHeight };
    const { bounds } = scene.layout;
    const face = visibleNodeOf(scene, step ?? '');
    const zoom = Math.min(CLOSE_ZOOM, frame.width / 320);
    const duration = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : GLIDE_MS;
    camera.stopAutoFit();
    void flow.setViewport(face ? reading(face, bounds, zoom, frame) : fitting(bounds, frame), {
      duration,
      interpolate: 'linear',
    });
  }, [step, closely, closely && camera]);
  return null;
}
