// Puts a scene on React Flow, which gives the camera, the gestures and the nodes' places.
import { type Node, ReactFlow, useReactFlow, ViewportPortal } from '@xyflow/react';
import { type KeyboardEvent, type MouseEvent, type ReactElement, useLayoutEffect, useMemo, useRef } from 'react';
import { isComposing } from '../../ui/keys.ts';
import { useIsPainted } from '../../ui/useIsPainted.ts';
import { GROUP_HEADER } from '../layout/spacing.ts';
import type { Direction } from '../layout/types.ts';
import { areaSeen, type Camera, type Frame, MAX_ZOOM } from '../scene/camera.ts';
import { isArrowKey, neighbourOf } from '../scene/navigate.ts';
import { cardNear, indexesIn, type Scene } from '../scene/scene.ts';
import { useView, useViewStore } from '../scene/view-store.ts';
import { Controls, ZOOM_STEP } from './Controls.tsx';
import { EdgeLayer } from './EdgeLayer.tsx';
import { GroupLabel } from './GroupLabel.tsx';
import { Minimap } from './Minimap.tsx';
import { OverlayContext } from './overlay.ts';
import { SceneCanvas } from './SceneCanvas.tsx';
import { StepNode } from './StepNode.tsx';
import { useCamera } from './useCamera.ts';
import { useDrawnArea } from './useDrawnArea.ts';

const NODE_TYPES = { card: StepNode, header: StepNode };
/** In screen pixels: how near a click on the overview must come to a card. */
const CLICK_REACH = 8;

/** Makes React Flow's nodes as they are first needed, and keeps them, so that it never draws one twice. */
function nodeMaker({ layout, openGroups }: Scene): (index: number) => Node | [] {
  const made = new Map<number, Node>();
  return (index) => {
    const placed = layout.nodes[index];
    if (!placed) return [];
    const type = openGroups.has(index) ? 'header' : 'card';
    const size = { width: placed.width, height: type === 'header' ? GROUP_HEADER : placed.height };
    const node: Node = made.get(index) ?? {
      id: placed.id,
      type,
      position: { x: placed.x, y: placed.y },
      ...size,
      measured: size,
      handles: [],
      data: {},
      zIndex: 1,
      domAttributes: { 'aria-roledescription': undefined },
    };
    made.set(index, node);
    return node;
  };
}

interface ViewportProps {
  root: HTMLElement;
  frame: Frame;
  firstCamera: Camera;
  overlay: ReactElement | undefined;
  onTurn(direction: Direction): void;
  onFoldAll(folded: boolean): void;
}

export function Viewport({ root, frame, firstCamera, overlay, onTurn, onFoldAll }: ViewportProps): ReactElement {
  const store = useViewStore();
  const flow = useReactFlow();
  const scene = useView((view) => view.scene);
  const emphasis = useView((view) => view.emphasis);
  const selected = useView((view) => view.selected);
  const tabStop = useView((view) => view.tabStop);
  const camera = useCamera(scene, frame, selected);
  const { detail, area, zoom } = useDrawnArea(scene, frame, firstCamera, root);
  const host = useMemo(() => ({ root, camera }), [root, camera]);
  const painted = scene.isLarge && detail === 'overview';

  const nodeAt = useMemo(() => nodeMaker(scene), [scene]);
  // Cards out of view follow the first frame.
  const firstArea = useMemo(() => areaSeen(firstCamera, frame), [firstCamera, frame]);
  const areaIfSmall = useIsPainted() ? scene.layout.bounds : firstArea;
  const drawnArea = scene.isLarge ? area : areaIfSmall;
  const nodes = useMemo(() => {
    const visible = painted ? [] : indexesIn(scene.layout.nodes, drawnArea);
    // The tab stop is rendered even when out of view, so that keyboard focus is not lost.
    const shown = new Set([...visible, scene.diagram.nodeOf.get(tabStop ?? '') ?? -1]);
    return [...shown].sort((a, b) => a - b).flatMap(nodeAt);
  }, [scene, painted, drawnArea, tabStop, nodeAt]);

  const focusWanted = useRef<string | null>(null);
  useLayoutEffect(() => {
    if (focusWanted.current !== tabStop) return;
    focusWanted.current = null;
    const focus = (): void =>
      root.querySelector<HTMLElement>('[data-uid][tabindex="0"]')?.focus({ preventScroll: true });
    focus();
    // A node that was out of sight gets its element a moment later.
    requestAnimationFrame(focus);
  }, [root, tabStop]);

  const uidAt = (target: EventTarget): string | undefined =>
    (target as Element).closest<HTMLElement>('[data-uid]')?.dataset.uid;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || isComposing(event.nativeEvent)) return;
    const { select } = store.getState();
    const uid = uidAt(event.target);
    if (uid && isArrowKey(event.key)) {
      focusWanted.current = neighbourOf(scene, focusWanted.current ?? uid, event.key) ?? null;
      if (focusWanted.current) select(focusWanted.current);
    } else if (uid && (event.key === 'Enter' || event.key === ' ') && !(event.target instanceof HTMLButtonElement))
      select(uid);
    else if (event.key === 'Escape' && selected) select(null);
    else if (event.key === '+' || event.key === '=') camera.zoomBy(ZOOM_STEP);
    else if (event.key === '-') camera.zoomBy(1 / ZOOM_STEP);
    else if (event.key === '0') camera.fit();
    else return;
    event.preventDefault();
  };
  const onPaneClick = ({ clientX, clientY }: MouseEvent): void => {
    const { x, y } = flow.screenToFlowPosition({ x: clientX, y: clientY });
    const card = painted ? cardNear(scene, x, y, CLICK_REACH / flow.getZoom()) : undefined;
    store.getState().select(card?.id ?? null);
    if (card) camera.reveal(card.id);
  };

  return (
    <>
      <ReactFlow
        aria-label="Plan graph. Arrow keys move between steps."
        data-detail={painted ? 'painted' : detail}
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        defaultViewport={firstCamera}
        minZoom={camera.minZoom}
        maxZoom={MAX_ZOOM}
        panOnScroll
        panOnScrollSpeed={1}
        paneDragThreshold={4}
        zoomOnDoubleClick={false}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        elementsSelectable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
        attributionPosition="top-right"
        onMove={(event) => event && camera.stopAutoFit()}
        onPaneClick={onPaneClick}
        onKeyDown={onKeyDown}
        onFocus={({ target }) => target.matches('[data-uid]:focus-visible') && camera.reveal(uidAt(target) ?? '')}
        onClickCapture={({ target }) => (target as Element).closest('.graph-fold') && camera.pin(uidAt(target) ?? '')}
      >
        <ViewportPortal>
          {painted ? (
            <SceneCanvas
              area={area}
              zoom={zoom}
              style={{
                position: 'absolute',
                width: area.width * zoom,
                height: area.height * zoom,
                transform: `translate(${area.x}px, ${area.y}px) scale(${1 / zoom})`,
              }}
            />
          ) : (
            <EdgeLayer scene={scene} emphasis={emphasis} area={scene.isLarge ? area : scene.layout.bounds} />
          )}
        </ViewportPortal>
      </ReactFlow>
      <OverlayContext value={host}>{overlay}</OverlayContext>
      <GroupLabel scene={scene} frame={frame} />
      <Controls scene={scene} camera={camera} onTurn={onTurn} onFoldAll={onFoldAll} />
      <Minimap bounds={scene.layout.bounds} frame={frame} onPoint={camera.centreOn} />
    </>
  );
}
