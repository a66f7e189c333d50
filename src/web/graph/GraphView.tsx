import '@xyflow/react/base.css';
import './graph.css';
import { ReactFlowProvider } from '@xyflow/react';
import { memo, type ReactElement, useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { createStore } from 'zustand';
import { hasSameLinks } from '../../plan/model/graph.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { counted } from '../../plan/text/wording.ts';
import { useIsPainted } from '../ui/useIsPainted.ts';
import type { Direction, LayoutInput } from './layout/types.ts';
import { Viewport } from './render/Viewport.tsx';
import { type Frame, opening, stepOfInterest } from './scene/camera.ts';
import type { Decorations } from './scene/decorations.ts';
import { faultsOf, irreversibleCounts, relativesOf } from './scene/emphasis.ts';
import { type Scene, visibleNodeOf } from './scene/scene.ts';
import { foldedAtFirst, unfoldedAround } from './scene/scene-job.ts';
import { useScene } from './scene/useScene.ts';
import { type View, ViewContext } from './scene/view-store.ts';

export interface GraphViewProps {
  state: PlanState;
  /** The chosen step's uid. */
  selected: string | null;
  onSelect(uid: string | null): void;
  /** The step whose groups are unfolded for it. By default it is `selected`. */
  opened?: string | null;
  /** Draws a chain as one column of wide cards. */
  isColumn?: boolean;
  /** Called once the first cards are on screen. */
  onPainted?(): void;
  decorations?: Decorations;
  current?: View['current'];
  /** Drawn over the graph, where `useOverlayHost` and `useView` work. Pass the same element on each render. */
  overlay?: ReactElement;
}

const MemoViewport = memo(Viewport);

function useFrame(root: HTMLElement | null): Frame | null {
  const [frame, setFrame] = useState<Frame | null>(null);
  useLayoutEffect(() => {
    if (!root) return;
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = root;
      // A hidden element measures zero, so keep the last size.
      if (width * height > 0)
        setFrame((old) => (old?.width === width && old.height === height ? old : { width, height }));
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(root);
    return () => observer.disconnect();
  }, [root]);
  return frame;
}

interface SceneViewProps extends GraphViewProps {
  scene: Scene;
  root: HTMLElement;
  frame: Frame;
  onTurn(direction: Direction): void;
  onFold(change: (folded: ReadonlySet<string>) => ReadonlySet<string>): void;
}

function SceneView(props: SceneViewProps): ReactElement {
  const { state, scene, selected, decorations, overlay, root, frame, onSelect, onTurn, onFold } = props;

  const isPainted = useIsPainted();
  useEffect(() => {
    if (isPainted) props.onPainted?.();
  }, [isPainted]);

  const relatives = useMemo(() => relativesOf(scene, selected), [scene, selected]);
  const faults = useMemo(
    () => faultsOf(scene, [...state.findings, ...state.runFindings]),
    [scene, state.findings, state.runFindings],
  );
  const irreversibleIn = useMemo(() => irreversibleCounts(scene), [scene]);
  const emphasis = useMemo(
    () => ({ relatives, faults, irreversibleIn, decorations }),
    [relatives, faults, irreversibleIn, decorations],
  );

  const lastChosen = useRef<string | undefined>(undefined);
  lastChosen.current = selected ?? lastChosen.current ?? decorations?.opensOn ?? stepOfInterest(state);
  const tabStop = visibleNodeOf(scene, lastChosen.current ?? '')?.id ?? scene.layout.nodes[0]?.id;
  const toggleFold = (uid: string): void =>
    onFold((folded) => new Set(folded.has(uid) ? [...folded].filter((other) => other !== uid) : [...folded, uid]));

  const view: View = {
    state,
    scene,
    emphasis,
    selected,
    current: props.current,
    tabStop,
    select: onSelect,
    toggleFold,
  };
  const [store] = useState(() => createStore<View>(() => view));
  useLayoutEffect(() => store.setState(view));
  const [firstCamera] = useState(() => opening(scene.layout.bounds, visibleNodeOf(scene, tabStop ?? ''), frame));
  const onFoldAll = useCallback(
    (fold: boolean) => onFold(() => new Set(fold ? scene.graph.children.keys() : [])),
    [onFold, scene],
  );

  return (
    <ViewContext value={store}>
      <ReactFlowProvider>
        <MemoViewport {...{ root, frame, firstCamera, overlay, onTurn, onFoldAll }} />
      </ReactFlowProvider>
    </ViewContext>
  );
}

function PlanGraph(props: GraphViewProps): ReactElement {
  const { state, opened = props.selected, isColumn = false } = props;
  const [root, setRoot] = useState<HTMLElement | null>(null);
  const frame = useFrame(root);
  const [direction, setDirection] = useState<LayoutInput['direction']>('auto');
  const [folded, setFolded] = useState(() => foldedAtFirst(state, opened ?? props.decorations?.opensOn ?? null));
  const [unfoldedFor, setUnfoldedFor] = useState(opened);
  if (opened !== unfoldedFor) {
    setUnfoldedFor(opened);
    setFolded(unfoldedAround(state, folded, opened));
  }
  const scene = useScene(state, folded, direction, isColumn);
  // While a large revision is being laid out, keep drawing the last state of the previous revision.
  const lastInScene = useRef(state);
  const isLaidOut = hasSameLinks(state.graph, scene?.graph);
  if (isLaidOut) lastInScene.current = state;
  const { length } = state.content.steps;

  return (
    <div ref={setRoot} className="graph" data-column={isColumn || undefined} aria-busy={!isLaidOut}>
      {length === 0 && <p className="graph-notice">This plan has no steps.</p>}
      {!scene && <p className="graph-notice">Laying out {counted(length, 'step')}…</p>}
      {scene && root && frame && length > 0 && (
        <SceneView
          {...props}
          {...{ scene, root, frame }}
          state={lastInScene.current}
          onTurn={setDirection}
          onFold={setFolded}
        />
      )}
    </div>
  );
}

/** The plan as a dependency graph. It fills its parent. */
export function GraphView(props: GraphViewProps): ReactElement {
  return <PlanGraph key={props.state.id} {...props} />;
}
