import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, type LucideIcon, Pause, Play } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { type Mark, markOf, narrateStop } from '../../../plan/record/narration.ts';
import type { Recording } from '../../../plan/record/recording.ts';
import { trackOf } from '../../../plan/record/track.ts';
import { Button } from '../../ui/Button.tsx';
import { Jumps, type Troubles } from './jumps.tsx';
import { type Player, SPEEDS } from './usePlayer.ts';

/** Told apart by shape as well as colour. */
const MARK_LOOKS: Record<Mark | 'off plan' | 'undo', string> = {
  decision: 'size-2 rotate-45 bg-caution',
  failure: 'h-3 w-1 rounded-xs bg-danger',
  revision: 'size-2 rounded-full bg-accent',
  'off plan': 'size-2.5 bg-caution [clip-path:polygon(50%_0,100%_100%,0_100%)]',
  undo: 'size-2 rounded-full border-2 border-ink',
};

/** Marks of a kind that would cover each other are drawn once. */
const MARK_PLACES = 300;

function placeOf(position: number, length: number): number {
  return length > 1 ? (position - 1) / (length - 1) : 1;
}

/** In order. */
function marksOf(recording: Recording, troubles?: Troubles): { position: number; mark: keyof typeof MARK_LOOKS }[] {
  const track = trackOf(recording);
  const ofEvents = recording.events.flatMap((event) => {
    const mark = event.type === 'changes_undone' ? ('undo' as const) : markOf(event);
    return mark ? { seq: event.seq, mark } : [];
  });
  const failures = (troubles?.failures ?? []).map((failure) => ({ ...failure, mark: 'failure' as const }));
  const offPlan = (troubles?.offPlan ?? []).map((file) => ({ ...file, mark: 'off plan' as const }));
  return [...ofEvents, ...failures, ...offPlan]
    .map((moment) => ({ position: track.positionOf(moment), mark: moment.mark }))
    .sort((a, b) => a.position - b.position);
}

interface ScrubberProps {
  recording: Recording;
  player: Player;
  /** Adds their marks, the jumps to them and a legend. */
  troubles?: Troubles;
}

export function Scrubber({ recording, player, troubles }: ScrubberProps): ReactNode {
  const { at, length, playing, speed, setSpeed, toggle, seek } = player;
  const track = trackOf(recording);
  const marked = useMemo(() => marksOf(recording, troubles), [track, troubles]);
  const marks = useMemo(() => {
    const places = new Map(
      marked.map((one) => [`${one.mark} ${Math.round(placeOf(one.position, length) * MARK_PLACES)}`, one]),
    );
    return [...places].map(([key, { mark, position }]) => (
      <span
        key={key}
        data-mark={mark}
        className={`absolute top-1.5 -translate-1/2 ${MARK_LOOKS[mark]}`}
        style={{ left: `${100 * placeOf(position, length)}%` }}
      />
    ));
  }, [marked, length]);
  const jump = (label: string, Icon: LucideIcon, seq: number): ReactNode => (
    <Button variant="quiet" size="icon" aria-label={label} title={label} onClick={() => seek(seq)}>
      <Icon />
    </Button>
  );

  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 md:gap-x-4">
      <div className="flex items-center gap-0.5">
        {jump('Previous mark', ChevronFirst, marked.findLast(({ position }) => position < at)?.position ?? 1)}
        {jump('Previous event', ChevronLeft, at - 1)}
        <Button variant="primary" size="icon" aria-label={playing ? 'Pause' : 'Play'} onClick={toggle}>
          {playing ? <Pause /> : <Play />}
        </Button>
        {jump('Next event', ChevronRight, at + 1)}
        {jump('Next mark', ChevronLast, marked.find(({ position }) => position > at)?.position ?? length)}
      </div>
      <div className="relative h-9 min-w-0 flex-1 max-md:order-first max-md:basis-full">
        <div aria-hidden className="absolute inset-x-2">
          {marks}
        </div>
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={`Event ${at} of ${length}. ${narrateStop(recording, track.stop(at))}`}
          min={1}
          max={length}
          value={at}
          onChange={(event) => seek(Number(event.target.value))}
          className="absolute inset-0 size-full cursor-pointer pt-2 accent-accent"
        />
      </div>
      {troubles && (
        <div className="flex gap-1.5 empty:hidden">
          <Jumps troubles={troubles} onSeek={(moment) => seek(track.positionOf(moment))} />
        </div>
      )}
      <select
        aria-label="Speed"
        value={speed}
        onChange={(event) => setSpeed(Number(event.target.value))}
        className="h-8 rounded-md border border-line-strong/70 bg-raised px-1.5 max-md:ml-auto"
      >
        {SPEEDS.map((value) => (
          <option key={value} value={value}>
            {value}×
          </option>
        ))}
      </select>
      {troubles && (
        <p aria-hidden className="flex gap-3 text-xs text-muted max-xl:hidden">
          {Object.entries(MARK_LOOKS)
            .filter(([kind]) => marked.some(({ mark }) => mark === kind))
            .map(([mark, look]) => (
              <span key={mark} className="flex items-center gap-1.5">
                <span className={look} />
                <span className="first-letter:uppercase">{mark}</span>
              </span>
            ))}
        </p>
      )}
    </div>
  );
}
