import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, type LucideIcon, Pause, Play } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { type Mark, markOf, narrate } from '../../../plan/record/narration.ts';
import type { Recording } from '../../../plan/record/recording.ts';
import { Button } from '../../ui/Button.tsx';
import { type Player, SPEEDS } from './usePlayer.ts';

/** Told apart by shape as well as colour. */
const MARK_LOOKS: Record<Mark, string> = {
  decision: 'size-2 rotate-45 bg-caution',
  failure: 'h-3 w-1 rounded-xs bg-danger',
  revision: 'size-2 rounded-full bg-accent',
};

/** Marks of a kind that would cover each other are drawn once. */
const MARK_PLACES = 300;

function placeOf(seq: number, length: number): number {
  return length > 1 ? (seq - 1) / (length - 1) : 1;
}

export function Scrubber({
  recording,
  player,
  plain,
}: {
  recording: Recording;
  player: Player;
  plain?: boolean;
}): ReactNode {
  const { at, length, playing, speed, setSpeed, toggle, seek } = player;
  const marked = useMemo(() => recording.events.filter(markOf), [recording, length]);
  const marks = useMemo(() => {
    const places = new Map(
      marked.map((event) => [`${markOf(event)} ${Math.round(placeOf(event.seq, length) * MARK_PLACES)}`, event]),
    );
    return [...places.values()].map((event) => (
      <span
        key={event.seq}
        data-mark={markOf(event)}
        className={`absolute top-1.5 -translate-1/2 ${MARK_LOOKS[markOf(event) ?? 'decision']}`}
        style={{ left: `${100 * placeOf(event.seq, length)}%` }}
      />
    ));
  }, [marked, length]);
  const jump = (label: string, Icon: LucideIcon, seq: number): ReactNode => (
    <Button variant="quiet" size="icon" aria-label={label} title={label} onClick={() => seek(seq)}>
      <Icon />
    </Button>
  );

  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
      <div className="flex items-center gap-0.5">
        {jump('Previous mark', ChevronFirst, marked.findLast(({ seq }) => seq < at)?.seq ?? 1)}
        {jump('Previous event', ChevronLeft, at - 1)}
        <Button variant="primary" size="icon" aria-label={playing ? 'Pause' : 'Play'} onClick={toggle}>
          {playing ? <Pause /> : <Play />}
        </Button>
        {jump('Next event', ChevronRight, at + 1)}
        {jump('Next mark', ChevronLast, marked.find(({ seq }) => seq > at)?.seq ?? length)}
      </div>
      <div className="relative h-9 min-w-0 flex-1 max-md:order-first max-md:basis-full">
        <div aria-hidden className="absolute inset-x-2">
          {marks}
        </div>
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={`Event ${at} of ${length}. ${narrate(recording.event(at), recording.at(at))}`}
          min={1}
          max={length}
          value={at}
          onChange={(event) => seek(Number(event.target.value))}
          className="absolute inset-0 size-full cursor-pointer pt-2 accent-accent"
        />
      </div>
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
      {!plain && (
        <p aria-hidden className="flex gap-3 text-xs text-muted max-lg:hidden">
          {Object.entries(MARK_LOOKS).map(([mark, look]) => (
            <span key={mark} className="flex items-center gap-1.5 capitalize">
              <span className={look} />
              {mark}
            </span>
          ))}
        </p>
      )}
    </div>
  );
}
