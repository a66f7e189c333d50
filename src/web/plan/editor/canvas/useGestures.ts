// Handles editing gestures before React Flow sees them. Other pointer events pass through.
import { useReactFlow } from '@xyflow/react';
import { useEffect, useEffectEvent, useState } from 'react';
import { loopFinder } from '../../../../plan/edit/loops.ts';
import { connect, disconnect } from '../../../../plan/edit/operations.ts';
import { isFrozen } from '../../../../plan/edit/revision.ts';
import { useOverlayHost } from '../../../graph/render/overlay.ts';
import { isArrowKey, neighbourOf } from '../../../graph/scene/navigate.ts';
import type { Scene } from '../../../graph/scene/scene.ts';
import { isComposing, isTypingIn } from '../../../ui/keys.ts';
import { usePlanPage } from '../../context/plan-page.ts';
import type { EditSession } from '../../draft/edit-session.ts';
import { chosenOf, focusCard, loopText } from '../../draft/editing.ts';
import { useActions } from '../actions/actions.ts';
import { boxBetween, type Dependency, groupAt, linkAt, type ScenePoint, stepAt, stepsIn } from './geometry.ts';

export interface Linking {
  kind: 'link';
  /** The step at the fixed end of the edge, and which end that is. */
  fixed: string;
  role: 'awaited' | 'waiter';
  /** The edge whose other end is being moved. */
  moved?: Dependency;
  at: ScenePoint;
  target?: string;
  loop?: string[] | null;
  loopWith(other: string): string[] | null;
}

export type Drag = Linking | { kind: 'marquee'; from: ScenePoint; at: ScenePoint };
export type Hover = string | Dependency | undefined;

/** In screen pixels. */
const REACH = { edge: 8, handle: 14 };

export function linkOf({ fixed, role }: Linking, other: string): Dependency {
  return role === 'awaited' ? { from: fixed, to: other } : { from: other, to: fixed };
}

export function useGestures(session: EditSession, scene: Scene): { hover: Hover; drag: Drag | null } {
  const { root } = useOverlayHost();
  const { state, selected } = usePlanPage();
  const flow = useReactFlow();
  const actions = useActions(session);
  const [hover, setHover] = useState<Hover>();
  const [drag, setDrag] = useState<Drag | null>(null);
  const chosen = (): readonly string[] => chosenOf(session.now.picked, selected);
  const pointOf = ({ clientX: x, clientY: y }: MouseEvent): ScenePoint => flow.screenToFlowPosition({ x, y });
  const linkNear = (point: ScenePoint): Dependency | undefined => linkAt(scene, point, REACH.edge / flow.getZoom());
  const within = ({ target }: Event, selector: string): HTMLElement | null => (target as Element).closest(selector);
  const isOnScene = (event: Event): boolean =>
    Boolean(within(event, '.react-flow') && !within(event, 'a, button, textarea'));

  function begin(event: PointerEvent): void {
    const { handle, step: fixed, from, to } = within(event, '[data-handle]')?.dataset ?? {};
    const at = pointOf(event);
    if (event.button !== 0 || !isOnScene(event)) return;
    if (fixed) {
      const [role, moved] = [handle as Linking['role'], from && to ? { from, to } : undefined];
      setDrag({ kind: 'link', fixed, role, moved, at, loopWith: loopFinder(scene.graph, fixed, role, moved) });
    } else if (event.shiftKey && !stepAt(scene, at)) setDrag({ kind: 'marquee', from: at, at });
    else return;
    event.stopPropagation();
    // No mousedown follows, so the canvas does not pan.
    event.preventDefault();
    root.setPointerCapture(event.pointerId);
    root.focus({ preventScroll: true });
  }

  function moved(current: Drag, at: ScenePoint): Drag {
    if (current.kind === 'marquee') return { ...current, at };
    const under = stepAt(scene, at, REACH.handle / flow.getZoom());
    const target = under === current.fixed ? undefined : under;
    return { ...current, at, target, loop: target ? current.loopWith(target) : null };
  }

  function move(event: PointerEvent): void {
    const at = pointOf(event);
    if (drag) setDrag(moved(drag, at));
    else if (event.buttons === 0 && !within(event, '[data-handle]')) {
      const under = isOnScene(event)
        ? (stepAt(scene, at) ?? linkNear(at) ?? stepAt(scene, at, REACH.handle / flow.getZoom()))
        : undefined;
      if (JSON.stringify(under) !== JSON.stringify(hover)) setHover(under);
    }
  }

  function drop(event: PointerEvent): void {
    if (!drag) return;
    const last = moved(drag, pointOf(event));
    setDrag(null);
    setHover(undefined);
    if (last.kind === 'marquee') {
      actions.pick([...new Set([...chosen(), ...stepsIn(scene, boxBetween(last.from, last.at))])]);
    } else if (last.loop) session.say(`Not connected. ${loopText(scene.graph, last.loop)}.`, true);
    else if (last.target) {
      const [{ from, to }, old] = [linkOf(last, last.target), last.moved];
      if (old?.from === from && old.to === to) return;
      const isMade = session.change((plan) => connect(old ? disconnect(plan, old.from, old.to) : plan, from, to));
      if (isMade && old) session.set({ edge: { from, to } });
    } else if (!last.moved) actions.add(last.role === 'awaited' ? { after: last.fixed } : { before: last.fixed });
  }

  function click(event: MouseEvent): void {
    if (!isOnScene(event)) return;
    const at = pointOf(event);
    const uid = stepAt(scene, at);
    if (uid && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      event.stopPropagation();
      actions.pick(chosen().includes(uid) ? chosen().filter((other) => other !== uid) : [...chosen(), uid]);
      return;
    }
    const edge = (!uid && linkNear(at)) || null;
    session.set({ edge, picked: [] });
    if (edge) root.focus({ preventScroll: true });
  }

  function doubleClick(event: MouseEvent): void {
    if (!isOnScene(event) || event.shiftKey) return;
    const at = pointOf(event);
    const [uid, link] = [stepAt(scene, at), linkNear(at)];
    if (!uid) actions.add(link ? { after: link.from, before: link.to } : { parent: groupAt(scene, at) });
    else if (isFrozen(state, uid)) session.say('A step that has started keeps its text.', true);
    else session.set({ naming: { uid, isNew: false } });
  }

  function press(event: KeyboardEvent): void {
    if (isComposing(event) || isTypingIn(event.target) || within(event, 'button') || session.now.naming) return;
    const { key, shiftKey, ctrlKey, metaKey, repeat } = event;
    const { edge } = session.now;
    const uid = within(event, '[data-uid]')?.dataset.uid;
    const deletes = (key === 'Delete' || key === 'Backspace') && !repeat;
    if (key === 'Escape' && (drag || edge)) {
      setDrag(null);
      session.set({ edge: null });
    } else if (deletes && edge) {
      session.change((plan) => disconnect(plan, edge.from, edge.to), { said: 'Removed the dependency.' });
      session.set({ edge: null });
    } else if (deletes && selected) actions.remove(chosen());
    else if (key === 'a' && (ctrlKey || metaKey)) actions.pick(scene.layout.nodes.map(({ id }) => id));
    else if (key === 'Enter' && !ctrlKey && !metaKey && uid && uid === selected && !isFrozen(state, uid))
      session.set({ naming: { uid, isNew: false } });
    else if (shiftKey && uid && isArrowKey(key)) {
      const next = neighbourOf(scene, uid, key) ?? uid;
      actions.pick([...new Set([...chosen(), uid].filter((other) => other !== next)), next]);
      focusCard(next);
    } else {
      if (isArrowKey(key)) session.set({ picked: [] });
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  const handlers = {
    pointerdown: begin,
    pointermove: move,
    pointerup: drop,
    pointercancel: () => setDrag(null),
    pointerleave: ({ target }: Event) => target === root && setHover(undefined),
    touchstart: (event: Event) => within(event, '[data-handle]') && event.stopPropagation(),
    click,
    dblclick: doubleClick,
    keydown: press,
  };
  const handle = useEffectEvent((event: Event) => handlers[event.type as keyof typeof handlers](event as never));
  useEffect(() => {
    const left = new AbortController();
    root.tabIndex = -1;
    for (const type of Object.keys(handlers))
      root.addEventListener(type, handle, { capture: true, signal: left.signal });
    return () => left.abort();
  }, [root]);

  return { hover, drag };
}
