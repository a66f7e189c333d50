import { useEffect, useState } from 'react';
import type { Recording } from '../../../plan/record/recording.ts';
import { trackOf } from '../../../plan/record/track.ts';

export const SPEEDS = [0.5, 1, 2, 4, 16, 64];

/** Each event is shown long enough to read. Long idle gaps are shortened. */
const PACES = { replay: { least: 450, most: 1500 }, present: { least: 2200, most: 3500 } };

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

export function usePlayer(
  recording: Recording,
  at: number,
  pace: keyof typeof PACES,
  move: (position: number) => void,
): Player {
  const { length } = trackOf(recording).stops;
  const [wantsToPlay, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  if (wantsToPlay && at >= length) setPlaying(false);
  const playing = wantsToPlay && at < length;

  useEffect(() => {
    if (!playing) return;
    const { least, most } = PACES[pace];
    const timer = setTimeout(() => move(at + 1), Math.min(Math.max(gapBefore(recording, at + 1), least), most) / speed);
    return () => clearTimeout(timer);
  }, [recording, playing, at, speed, pace]);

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
export function usePlayerKeys({ at, length, seek, toggle }: Player, everywhere: boolean): void {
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
      if (!everywhere && within('.graph, [role=tablist], aside')) return;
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

/** With more events waiting than this, each gets less time. */
const UNHURRIED_BACKLOG = 3;

/** The newest event's number. With `oneByOne`, it steps through each event of a burst. */
export function useNewest(newest: number, oneByOne: boolean): number {
  const [reached, setReached] = useState(newest);
  if (!oneByOne && reached !== newest) setReached(newest);
  const backlog = newest - reached;
  const isBehind = backlog > 0;
  useEffect(() => {
    if (!isBehind) return;
    const timer = setTimeout(
      () => setReached(reached + 1),
      PACES.present.least / Math.ceil(backlog / UNHURRIED_BACKLOG),
    );
    return () => clearTimeout(timer);
  }, [reached, isBehind]);
  return oneByOne ? reached : newest;
}
