// The editor's layer over the graph: handles, the edge being drawn, what is picked, and the box for a name.
import { useReactFlow, useReactFlowStoreApi, ViewportPortal } from '@xyflow/react';
import { Plus, Trash2 } from 'lucide-react';
import { type CSSProperties, type ReactNode, useEffect, useSyncExternalStore } from 'react';
import { disconnect } from '../../../../plan/edit/operations.ts';
import { isFrozen } from '../../../../plan/edit/revision.ts';
import { findContent, hasSameLinks } from '../../../../plan/model/graph.ts';
import { isClosed } from '../../../../plan/model/status.ts';
import { CARD } from '../../../graph/layout/spacing.ts';
import { svgPath, traceRoute } from '../../../graph/layout/trace.ts';
import { useOverlayHost } from '../../../graph/render/overlay.ts';
import { grown, type Scene, visibleNodeOf } from '../../../graph/scene/scene.ts';
import { useView } from '../../../graph/scene/view-store.ts';
import { useIsNarrow } from '../../../ui/useIsNarrow.ts';
import { usePlanPage } from '../../context/plan-page.ts';
import type { EditSession } from '../../draft/edit-session.ts';
import { chosenOf, loopText, useEditing } from '../../draft/editing.ts';
import type { PartProps } from '../../draft/slots.tsx';
import { useActions } from '../actions/actions.ts';
import {
  boxBetween,
  type Dependency,
  edgeOf,
  middleOf,
  pointsOf,
  portOf,
  type ScenePoint,
  stepsIn,
} from './geometry.ts';
import { NameBox } from './NameBox.tsx';
import { type Linking, linkOf, useGestures } from './useGestures.ts';

/** Below this zoom, a handle would cover its card. */
const LEAST_ZOOM_WITH_HANDLES = 0.35;

const placed = ({ x, y }: ScenePoint): CSSProperties => ({ left: x, top: y });

function Outline({ scene, uid, look }: { scene: Scene; uid: string; look: string }): ReactNode {
  const face = visibleNodeOf(scene, uid);
  return face && <rect data-look={look} rx={10} {...grown(face, 1)} />;
}

function Line({ scene, link, look }: { scene: Scene; link: Dependency; look: string }): ReactNode {
  const route = scene.layout.routes[edgeOf(scene, link)];
  return route && <path data-look={look} d={svgPath((pen) => traceRoute(route, scene.layout.direction, pen))} />;
}

function DrawnEdge({ scene, drag }: { scene: Scene; drag: Linking }): ReactNode {
  const { direction } = scene.layout;
  const { from, to } = linkOf(drag, drag.target ?? '');
  const [start, end] = (
    [
      [from, 'out'],
      [to, 'in'],
    ] as const
  ).map(([uid, side]) => {
    const face = visibleNodeOf(scene, uid);
    return face ? portOf(face, direction, side) : drag.at;
  }) as [ScenePoint, ScenePoint];
  const bend = Math.min(80, Math.hypot(end.x - start.x, end.y - start.y) / 2);
  const [dx, dy] = direction === 'down' ? [0, bend] : [bend, 0];
  const loop = drag.loop ?? [];
  return (
    <>
      {loop.map((uid, at) => (
        <g key={uid}>
          <Outline scene={scene} uid={uid} look="refused" />
          <Line scene={scene} link={{ from: uid, to: loop[at + 1] ?? '' }} look="refused" />
        </g>
      ))}
      {drag.target && !drag.loop && <Outline scene={scene} uid={drag.target} look="picked" />}
      <path
        data-look={drag.loop ? 'refused' : 'chosen'}
        strokeDasharray="6 4"
        d={`M${start.x} ${start.y}C${start.x + dx} ${start.y + dy} ${end.x - dx} ${end.y - dy} ${end.x} ${end.y}`}
      />
    </>
  );
}

function Handles({ scene, uid, mayWait }: { scene: Scene; uid: string; mayWait: boolean }): ReactNode {
  const node = scene.layout.nodes[scene.diagram.nodeOf.get(uid) ?? -1];
  if (node?.id !== uid) return null;
  const at = (side: 'in' | 'out'): CSSProperties => placed(portOf(node, scene.layout.direction, side));
  return (
    <>
      {mayWait && (
        <div
          className="editor-handle"
          data-handle="waiter"
          data-step={uid}
          style={at('in')}
          title="Drag to the step that it needs, or click to add one before"
        />
      )}
      <div
        className="editor-handle"
        data-handle="awaited"
        data-step={uid}
        data-adds
        style={at('out')}
        title="Drag to a step that needs it, or click to add one after"
      >
        <Plus aria-hidden />
      </div>
    </>
  );
}

function EdgeTools({ session, scene, link }: { session: EditSession; scene: Scene; link: Dependency }): ReactNode {
  const actions = useActions(session);
  const { from, to } = link;
  const line = pointsOf(scene, edgeOf(scene, link));
  const [first, last] = [line[0], line.at(-1)];
  if (!first || !last) return null;
  const remove = (): void => {
    session.change((plan) => disconnect(plan, from, to), { said: 'Removed the dependency.' });
    session.set({ edge: null });
  };
  return (
    <>
      {[
        { handle: 'waiter', step: to, end: first },
        { handle: 'awaited', step: from, end: last },
      ].map(({ handle, step, end }) => (
        <div
          key={handle}
          className="editor-handle"
          data-handle={handle}
          data-step={step}
          data-from={from}
          data-to={to}
          style={placed(end)}
          title="Drag to another step"
        />
      ))}
      <div className="editor-edge-tools nopan" data-direction={scene.layout.direction} style={placed(middleOf(line))}>
        <button
          type="button"
          className="editor-icon"
          aria-label="Add a step on this edge"
          title="Add a step here"
          onClick={() => actions.add({ after: from, before: to })}
        >
          <Plus />
        </button>
        <button
          type="button"
          className="editor-icon"
          aria-label="Remove this dependency"
          title="Remove this dependency"
          onClick={remove}
        >
          <Trash2 />
        </button>
      </div>
    </>
  );
}

/** Keeps the first visible card at its screen position during an edit. */
function useSteadyPicture(session: EditSession, scene: Scene): void {
  const { root, camera } = useOverlayHost();
  const flow = useReactFlow();
  useEffect(
    () =>
      session.store.subscribe(({ preview }, before) => {
        if (hasSameLinks((preview ?? session.saved).graph, (before.preview ?? session.saved).graph)) return;
        const { left, top, right, bottom } = root.getBoundingClientRect();
        const seen = boxBetween(
          flow.screenToFlowPosition({ x: left, y: top }),
          flow.screenToFlowPosition({ x: right, y: bottom }),
        );
        const { graph } = preview ?? session.saved;
        camera.stopAutoFit();
        camera.pin(stepsIn(scene, seen).find((uid) => graph.positionOf.has(uid)) ?? '');
      }),
    [session, scene, root, camera, flow],
  );
}

function Layer({ session }: { session: EditSession }): ReactNode {
  const { state, selected } = usePlanPage();
  const scene = useView((view) => view.scene);
  const { viewportStore } = useReactFlowStoreApi();
  const zoom = useSyncExternalStore(viewportStore.subscribe, () => viewportStore.getState().transform[2]);
  const chosen = chosenOf(
    useEditing(session, (now) => now.picked),
    selected,
  );
  const edge = useEditing(session, (now) => now.edge);
  const naming = useEditing(session, (now) => now.naming);
  const { added, changed } = useEditing(session, ({ draft }) => draft.edit);
  const { hover, drag } = useGestures(session, scene);
  const narrow = useIsNarrow();
  useSteadyPicture(session, scene);

  const isIdle = !drag && !naming;
  const handled = typeof hover === 'string' ? hover : !edge && selected;
  const named = naming && !narrow ? findContent(state.graph, naming.uid) : undefined;
  // In a large plan the new step has no place until the layout is done, and the typing must not wait for that.
  const nameAt =
    named &&
    (visibleNodeOf(scene, named.uid) ?? visibleNodeOf(scene, named.dependsOn[0] ?? '') ?? { x: 0, y: 0, ...CARD });
  const marked = [
    ...added.map(({ uid }) => [uid, 'New'] as const),
    ...changed.map(({ uid }) => [uid, 'Edited'] as const),
  ];

  return (
    <ViewportPortal>
      <div className="editor-layer" style={{ '--unzoom': Math.max(1, 1 / zoom) } as CSSProperties}>
        <svg aria-hidden="true">
          {chosen.length > 1 && chosen.map((uid) => <Outline key={uid} scene={scene} uid={uid} look="picked" />)}
          {isIdle && typeof hover === 'object' && <Line scene={scene} link={hover} look="hovered" />}
          {edge && !drag && <Line scene={scene} link={edge} look="chosen" />}
          {drag?.kind === 'link' && <DrawnEdge scene={scene} drag={drag} />}
          {drag?.kind === 'marquee' && <rect data-look="picked" {...boxBetween(drag.from, drag.at)} />}
        </svg>
        {marked.map(([uid, word]) => {
          const face = visibleNodeOf(scene, uid);
          return (
            face?.id === uid && (
              <span key={uid} className="editor-mark" style={placed(face)}>
                {word}
              </span>
            )
          );
        })}
        {isIdle && handled && state.graph.positionOf.has(handled) && zoom >= LEAST_ZOOM_WITH_HANDLES && (
          <Handles scene={scene} uid={handled} mayWait={!isFrozen(state, handled)} />
        )}
        {isIdle && edge && <EdgeTools session={session} scene={scene} link={edge} />}
        {drag?.kind === 'link' && drag.loop && (
          <p role="alert" className="editor-refusal" style={placed(drag.at)}>
            {loopText(scene.graph, drag.loop)}
          </p>
        )}
        {naming && named && nameAt && (
          <NameBox
            key={naming.uid}
            session={session}
            {...naming}
            title={named.title}
            style={{ ...placed(nameAt), width: nameAt.width, minHeight: nameAt.height }}
          />
        )}
      </div>
    </ViewportPortal>
  );
}

export function Canvas({ session }: PartProps<'Canvas'>): ReactNode {
  return isClosed(usePlanPage().state) ? null : <Layer session={session} />;
}
