import { useEffect, useState } from 'react';
import type { Recording } from '../../../plan/record/recording.ts';
import { trackOf } from '../../../plan/record/track.ts';

export const SPEEDS = [0.5, 1, 2, 4, 16, 64];

/** Each event is shown long enough to read. Long idle gaps are shortened. */
const PACE = { least: 450, most: 1500 };

export interface Player {
  /** A position on the recording's track. */
  at: number;
  length: number;
  playing: boolean;
  speed: number;
  setSpeed: (speed: number) => void;
  toggle: () => void;
  /** Also stops playing. */
  seek: (position: number) => void;
}

export function gapBefore(recording: Recording, position: number): number {
  const track = trackOf(recording);
  return position > 1 ? track.stop(position).time - track.stop(position - 1).time : 0;
}

export function usePlayer(recording: Recording, at: number, move: (position: number) => void): Player {
  const { length } = trackOf(recording).stops;
  const [wantsToPlay, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  if (wantsToPlay && at >= length) setPlaying(false);
  const playing = wantsToPlay && at < length;

  useEffect(() => {
    if (!playing) return;
    const { least, most } = PACE;
    const timer = setTimeout(() => move(at + 1), Math.min(Math.max(gapBefore(recording, at + 1), least), most) / speed);
    return () => clearTimeout(timer);
  }, [recording, playing, at, speed]);

  const toggle = (): void => {
    if (at >= length) move(1);
    setPlaying(!playing);
  };
  const seek = (position: number): void => {
    setPlaying(false);
    move(Math.min(Math.max(position, 1), length));
  };
  return { at, length, playing, speed, setSpeed, toggle, seek };
}

/** Arrows step and Space plays, except where the focus has its own use for the key. */
export function usePlayerKeys({ at, length, seek, toggle }: Player): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const within = (selector: string): boolean =>
        event.target instanceof Element && event.target.closest(selector) !== null;
      if (
        event.altKey ||
        event.ctrlKey ||
        event.metaKey ||
        within('input, textarea, select, [role=dialog], [role=menu]')
      )
        return;
      if (within('.graph, [role=tablist], aside')) return;
      const target = { ArrowLeft: at - 1, PageUp: at - 1, ArrowRight: at + 1, PageDown: at + 1, Home: 1, End: length }[
        event.key
      ];
      if (target !== undefined) seek(target);
      else if (event.key === ' ' && !within('button, a')) toggle();
      else return;
      event.preventDefault();
      event.stopPropagation();
    }
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  });
}
