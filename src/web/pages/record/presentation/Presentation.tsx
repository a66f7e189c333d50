import './slide.css';
import { ChevronLeft, ChevronRight, Maximize, Pause, Play, X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import type { Recording } from '../../../../plan/record/recording.ts';
import { scenesOf } from '../../../../plan/record/scenes/story.ts';
import { Button } from '../../../ui/Button.tsx';
import { plainTitle } from '../../../ui/Title.tsx';
import { Slide } from './Slide.tsx';
import { useScenePlayer } from './useScenePlayer.ts';

const MARKS = {
  accent: 'bg-accent',
  running: 'bg-running',
  done: 'bg-done',
  caution: 'bg-hazard',
  danger: 'bg-danger',
  neutral: 'bg-muted',
};

/** Clickers send one pair or another of these. */
const MOVES: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
  Home: -Infinity,
  End: Infinity,
};

/** A browser may refuse, and the presentation then fills the window. */
export function enterFullScreen(): void {
  document.documentElement.requestFullscreen?.().catch(() => {});
}

interface PresentationProps {
  /** Already masked. */
  recording: Recording;
  /** The scene to open on, counted from 1. */
  scene: number;
  plays: boolean;
  onScene: (scene: number) => void;
  onClose: () => void;
}

export function Presentation({ recording, scene: first, plays, onScene, onClose }: PresentationProps): ReactNode {
  const { last, run } = recording;
  const scenes = useMemo(() => scenesOf(recording), [recording, last, run]);
  const isLive = !last.outcome && !last.imported;
  const { at, isPlaying, toggle, seek } = useScenePlayer(scenes, isLive, { at: first - 1, isPlaying: plays });
  const scene = scenes[at];
  useEffect(() => onScene(at + 1), [at]);
  useEffect(() => () => void (document.fullscreenElement && document.exitFullscreen()), []);
  useEffect(() => {
    // Keys are taken before anything else sees them, so that they work whatever has the focus.
    function onKeyDown(event: KeyboardEvent): void {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const isOnButton = event.target instanceof Element && event.target.closest('.presentation button') !== null;
      const move = Object.hasOwn(MOVES, event.key) ? MOVES[event.key] : undefined;
      if (move) seek(at + move);
      else if (event.key === 'Escape') onClose();
      else if (event.key === ' ' && !isOnButton) toggle();
      // A clicker's "start" button sends F5, which would reload the page.
      else if (event.key === 'F5') enterFullScreen();
      else return;
      event.preventDefault();
      event.stopPropagation();
    }
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  });

  return (
    <section aria-label="Presentation" className="presentation fixed inset-0 z-20 flex flex-col bg-canvas">
      <div aria-live="polite" className="flex min-h-0 flex-1 flex-col">
        {scene && <Slide key={scene.key} scene={scene} />}
      </div>
      <div className="flex flex-wrap items-center gap-x-1 px-[5.5vw] pb-3 text-muted">
        <ol aria-label="Scenes" className="flex basis-full gap-1">
          {scenes.map(({ key, label, tone }, place) => (
            <li key={key} className="flex-1">
              <button
                type="button"
                title={label}
                aria-label={`${place + 1}. ${label}`}
                aria-current={place === at ? 'step' : undefined}
                className="flex h-6 w-full items-center"
                onClick={() => seek(place)}
              >
                <span
                  className={`w-full rounded-full ${place === at ? 'h-2' : 'h-1'} ${place <= at ? MARKS[tone] : 'bg-line-strong'}`}
                />
              </button>
            </li>
          ))}
        </ol>
        <h1 dir="auto" className="min-w-0 flex-1 truncate pr-3 text-base max-sm:sr-only">
          {plainTitle(last.content.fields.title)}
        </h1>
        <span className="pr-2 text-base tabular-nums max-sm:mr-auto">
          {at + 1} of {scenes.length}
        </span>
        <Button variant="quiet" size="icon" aria-label="Previous scene" onClick={() => seek(at - 1)}>
          <ChevronLeft />
        </Button>
        <Button variant="quiet" size="icon" aria-label={isPlaying ? 'Pause' : 'Play'} onClick={toggle}>
          {isPlaying ? <Pause /> : <Play />}
        </Button>
        <Button variant="quiet" size="icon" aria-label="Next scene" onClick={() => seek(at + 1)}>
          <ChevronRight />
        </Button>
        <Button
          variant="quiet"
          size="icon"
          aria-label="Full screen"
          className="max-md:hidden"
          onClick={enterFullScreen}
        >
          <Maximize />
        </Button>
        <Button variant="quiet" size="icon" aria-label="End the presentation" onClick={onClose}>
          <X />
        </Button>
      </div>
    </section>
  );
}
