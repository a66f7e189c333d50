import { useEffect, useMemo, useRef, useState } from 'react';
import type { Scene } from '../../../../plan/record/scenes/scene.ts';

/** A scene that waits behind others of a live run gets less time, so that the telling keeps up. */
const DWELL_MS = { usual: 5000, hurried: 2500 };

interface ScenePlayer {
  at: number;
  isPlaying: boolean;
  toggle: () => void;
  /** Also stops playing. */
  seek: (at: number) => void;
}

/** As a run grows, a scene may make way for others. The one that tells of the same time then takes its place. */
function placeOf(scenes: readonly Scene[], { key, position }: Scene): number {
  const same = scenes.findIndex((scene) => scene.key === key);
  return same === -1
    ? Math.max(
        scenes.findIndex((scene) => scene.position >= position),
        0,
      )
    : same;
}

/** While the run is live, playing rests on its newest scene, and goes on to the outcome only when it has ended. */
export function useScenePlayer(
  scenes: readonly Scene[],
  isLive: boolean,
  start: { at: number; isPlaying: boolean },
): ScenePlayer {
  const sceneAt = (place: number): Scene => scenes[Math.min(Math.max(place, 0), scenes.length - 1)] as Scene;
  const [shown, setShown] = useState(() => sceneAt(start.at));
  const [wantsToPlay, setPlaying] = useState(start.isPlaying);
  const at = placeOf(scenes, shown);
  const end = scenes.length - (isLive ? 2 : 1);
  const isPlaying = wantsToPlay && (isLive || at < end);
  const next = isPlaying && at < end ? sceneAt(at + 1) : undefined;
  const upcoming = useRef(next);
  upcoming.current = next;
  const dwell = start.isPlaying && end - at > 1 ? DWELL_MS.hurried : DWELL_MS.usual;

  const shownSince = useMemo(() => performance.now(), [sceneAt(at).key]);
  useEffect(() => {
    if (!next) return;
    const timer = setTimeout(
      () => upcoming.current && setShown(upcoming.current),
      shownSince + dwell - performance.now(),
    );
    return () => clearTimeout(timer);
  }, [next !== undefined, shownSince, dwell]);

  const toggle = (): void => {
    if (!isPlaying && at >= scenes.length - 1) setShown(sceneAt(0));
    setPlaying(!isPlaying);
  };
  const seek = (place: number): void => {
    setPlaying(false);
    setShown(sceneAt(place));
  };
  return { at, isPlaying, toggle, seek };
}
