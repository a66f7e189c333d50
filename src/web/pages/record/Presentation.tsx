import { Maximize, X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { statusOf } from '../../../plan/model/status.ts';
import { actionIn, markOf, narrate, stepIn } from '../../../plan/record/narration.ts';
import type { Recording } from '../../../plan/record/recording.ts';
import { trackOf } from '../../../plan/record/track.ts';
import { GraphView } from '../../graph/GraphView.tsx';
import type { Decorations } from '../../graph/scene/decorations.ts';
import { Button } from '../../ui/Button.tsx';
import { doneText, PlanStatusBadge } from '../../ui/PlanStatus.tsx';
import { FollowStep } from './FollowStep.tsx';
import { Scrubber } from './Scrubber.tsx';
import { type Player, usePlayerKeys } from './usePlayer.ts';

const TONES = { decision: 'text-caution', failure: 'text-danger', revision: 'text-accent' };
const chooseNothing = (): void => {};

/** A browser may refuse, and the presentation then fills the window. */
export function enterFullScreen(): void {
  document.documentElement.requestFullscreen?.().catch(() => {});
}

export function Presentation({
  recording,
  player,
  onClose,
}: {
  recording: Recording;
  player: Player;
  onClose: () => void;
}): ReactNode {
  const at = trackOf(recording).stop(player.at).seq;
  const event = recording.event(at);
  const state = useMemo(() => recording.at(at), [recording, at]);
  const [step, mark, action] = [stepIn(event), markOf(event), actionIn(event, state)];
  const follow = useMemo(() => <FollowStep step={step} closely />, [step]);
  const decorations = useMemo(
    (): Decorations => ({ steps: new Map(step ? [[step, { tone: mark === 'failure' ? 'danger' : 'accent' }]] : []) }),
    [step, mark],
  );
  usePlayerKeys(player, true);
  useEffect(() => {
    const closeOnEscape = ({ key }: KeyboardEvent): void => (key === 'Escape' ? onClose() : undefined);
    addEventListener('keydown', closeOnEscape);
    return () => removeEventListener('keydown', closeOnEscape);
  });
  useEffect(() => () => void (document.fullscreenElement && document.exitFullscreen()), []);

  return (
    <section aria-label="Presentation" className="presentation fixed inset-0 z-20 flex flex-col bg-canvas">
      <div className="flex items-center gap-3 border-b bg-surface px-4 py-3 md:px-8">
        <h1 dir="auto" className="truncate text-lg font-semibold tracking-tight md:text-2xl">
          {state.content.fields.title}
        </h1>
        <PlanStatusBadge status={statusOf(state)} />
        <p className="ml-auto shrink-0 text-lg text-muted tabular-nums max-md:hidden">{doneText(state.progress)}</p>
        <Button
          variant="quiet"
          size="icon"
          aria-label="Full screen"
          className="max-md:hidden"
          onClick={enterFullScreen}
        >
          <Maximize />
        </Button>
        <Button
          variant="quiet"
          size="icon"
          aria-label="End the presentation"
          className="max-md:ml-auto"
          onClick={onClose}
        >
          <X />
        </Button>
      </div>
      <div className="relative flex min-h-0 flex-1 flex-col">
        <GraphView state={state} decorations={decorations} selected={null} onSelect={chooseNothing} overlay={follow} />
      </div>
      <div className="border-t bg-surface px-4 pb-3 md:px-8">
        <div
          aria-live="polite"
          className="mx-auto flex h-44 max-w-6xl flex-col items-center justify-center gap-3 text-center"
        >
          <p
            dir="auto"
            data-seq={at}
            className={`line-clamp-4 text-xl font-medium tracking-tight text-balance md:line-clamp-3 md:text-3xl/10 ${mark ? TONES[mark] : ''}`}
          >
            {narrate(event, state)}
          </p>
          {action && <code className="max-w-full shrink-0 truncate px-3 py-1 md:text-lg">{action}</code>}
        </div>
        <Scrubber recording={recording} player={player} />
      </div>
    </section>
  );
}
