import { useReactFlowStoreApi } from '@xyflow/react';
import { Folder } from 'lucide-react';
import { type ReactElement, useSyncExternalStore } from 'react';
import { ancestorsOf, contentOf } from '../../../plan/model/graph.ts';
import { areaSeen, cameraOf, type Frame } from '../scene/camera.ts';
import { groupAround, type Scene } from '../scene/scene.ts';
import { useViewStore } from '../scene/view-store.ts';

/** Names the group that fills the view, while the group's header is out of view. */
export function GroupLabel({ scene, frame }: { scene: Scene; frame: Frame }): ReactElement | null {
  const store = useViewStore();
  const { viewportStore } = useReactFlowStoreApi();
  const group = useSyncExternalStore(viewportStore.subscribe, () =>
    groupAround(scene, areaSeen(cameraOf(viewportStore.getState().transform), frame)),
  );
  if (group === undefined) return null;
  const groups = [group, ...ancestorsOf(scene.graph, group)].reverse();
  return (
    <nav aria-label="Group in view" className="graph-group-label">
      <Folder aria-hidden />
      {groups.map((uid) => (
        <button key={uid} type="button" className="graph-crumb" dir="auto" onClick={() => store.getState().select(uid)}>
          {contentOf(scene.graph, uid).title}
        </button>
      ))}
    </nav>
  );
}
