// Links the text's scroll position with the selection, in both directions.
import { type RefObject, useCallback, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { isTypingIn } from '../../ui/keys.ts';

/** A scroll this soon after a wheel, touch or key is the reader's own. Others, such as a focus, move no selection. */
const BY_HAND_MS = 500;
const SCROLL_KEYS = ['ArrowUp', 'ArrowDown', 'PageUp', 'PageDown', 'Home', 'End', ' '];
const GAP_ABOVE = 12;

function sectionOf(scroller: HTMLElement | null, uid: string | null): HTMLElement | null {
  return (uid && scroller?.querySelector<HTMLElement>(`[data-step-uid="${CSS.escape(uid)}"]`)) || null;
}

/** The step on the reading line. The line sinks over the last screenful, so that the last steps get their turn. */
function stepBeingRead(scroller: HTMLElement): string | null {
  const { top, height } = scroller.getBoundingClientRect();
  const left = scroller.scrollHeight - scroller.scrollTop - height;
  const line = top + height * (0.25 + 0.6 * Math.max(0, 1 - left / Math.min(height, left + scroller.scrollTop)));
  const sections = [...scroller.querySelectorAll<HTMLElement>('[data-step-uid]')];
  return sections.findLast((section) => section.getBoundingClientRect().top <= line)?.dataset.stepUid ?? null;
}

interface LinkOptions {
  /** The step to bring to the top, each time that it changes. */
  target: string | null;
  onRead: ((uid: string | null) => void) | undefined;
  onOpen: (uid: string) => void;
}

/** Returns a function that opens a step from within the text, where it must stay under the pointer. */
export function useLinkedScroll(
  scroller: RefObject<HTMLElement | null>,
  { target, onRead, onOpen }: LinkOptions,
): (uid: string) => void {
  const byHandAt = useRef(Number.NEGATIVE_INFINITY);
  const clicked = useRef<{ uid: string; top: number }>(null);
  const latestOnOpen = useRef(onOpen);
  latestOnOpen.current = onOpen;

  useLayoutEffect(() => {
    const [area, section] = [scroller.current, sectionOf(scroller.current, target)];
    if (!area || !section) return;
    byHandAt.current = Number.NEGATIVE_INFINITY;
    const { uid, top } = clicked.current ?? {};
    clicked.current = null;
    const wanted = uid === target && top !== undefined ? top : area.getBoundingClientRect().top + GAP_ABOVE;
    area.scrollTop += section.getBoundingClientRect().top - wanted;
    // The link that had the focus may be gone.
    if (document.activeElement === document.body) section.focus({ preventScroll: true });
  }, [scroller, target]);

  const onScroll = useEffectEvent((area: HTMLElement) => {
    if (performance.now() - byHandAt.current > BY_HAND_MS) return;
    byHandAt.current = performance.now();
    if (!isTypingIn(document.activeElement)) onRead?.(stepBeingRead(area));
  });
  useEffect(() => {
    const area = scroller.current;
    if (!area) return;
    const left = new AbortController();
    const options = { signal: left.signal, passive: true };
    const noteHand = (isHand: boolean): void => {
      byHandAt.current = isHand ? performance.now() : Number.NEGATIVE_INFINITY;
    };
    for (const type of ['wheel', 'touchmove']) area.addEventListener(type, () => noteHand(true), options);
    // A press on the area itself is on its scroll bar.
    area.addEventListener('pointerdown', (event) => noteHand(event.target === area), options);
    area.addEventListener('keydown', ({ key }) => noteHand(SCROLL_KEYS.includes(key)), options);
    area.addEventListener('scroll', () => onScroll(area), options);
    return () => left.abort();
  }, [scroller]);

  return useCallback(
    (uid) => {
      clicked.current = { uid, top: sectionOf(scroller.current, uid)?.getBoundingClientRect().top ?? 0 };
      latestOnOpen.current(uid);
    },
    [scroller],
  );
}
