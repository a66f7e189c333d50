import { useReactFlow } from '@xyflow/react';
import { useEffect } from 'react';
import { useOverlayHost } from '../../graph/render/overlay.ts';
import { READABLE_ZOOM } from '../../graph/scene/camera.ts';
import { useView } from '../../graph/scene/view-store.ts';

/** Move the camera only when scrubbing pauses. Following each move would blur and redraw the cards. */
const REST_MS = 200;

/** An overlay that keeps a step in view. */
export function FollowStep({ step }: { step: string | undefined }): null {
  const { camera } = useOverlayHost();
  const flow = useReactFlow();
  const scene = useView((view) => view.scene);
  useEffect(() => {
    // Do not follow if the person has zoomed out on a large plan.
    const follow = (): void =>
      step && (!scene.isLarge || flow.getZoom() >= READABLE_ZOOM) ? camera.reveal(step) : undefined;
    const timer = setTimeout(follow, REST_MS);
    return () => clearTimeout(timer);
  }, [step]);
  return null;
}
