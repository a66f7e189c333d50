import { Ban, Check, CheckCheck, Compass, Ellipsis, Pause, PencilLine, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PlanState } from '../../../plan/model/state.ts';
import { errorsOf } from '../../../plan/model/status.ts';
import { asksToBeChecked } from '../../../plan/views/run-view.ts';
import { asksOf } from '../../../plan/views/summary.ts';
import { useMayDecide } from '../../session/session.ts';
import { Button } from '../../ui/Button.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';
import { StepLink } from '../common/StepLink.tsx';
import { type Decision, planActs, stepInBar } from '../context/decision.ts';
import { usePlanPage } from '../context/plan-page.ts';
import { EditorSlot, useHasEdits } from '../draft/slots.tsx';
import { EditModeMenu } from './EditMode.tsx';
import { NextWaiting } from './NextWaiting.tsx';
import { useHasConfirmed } from './useHasConfirmed.ts';

const BAR_ID = 'decision';

export function SkipToDecision(): ReactNode {
  if (!useMayDecide()) return null;
  const skip = (): void => {
    const bar = document.getElementById(BAR_ID);
    ([...(bar?.querySelectorAll<HTMLElement>('button:enabled') ?? [])].at(-1) ?? bar)?.focus();
  };
  return (
    <Button variant="primary" className="fixed top-1.5 left-2 z-50 not-focus:-translate-y-20" onClick={skip}>
      Skip to the decision
    </Button>
  );
}

export function DecisionBar({
  savedAfter,
  isDraftLoading,
}: {
  savedAfter: number | null;
  isDraftLoading: boolean;
}): ReactNode {
  const { state } = usePlanPage();
  const mayDecide = useMayDecide();
  return (
    <section
      id={BAR_ID}
      tabIndex={-1}
      aria-label="Decision"
      className="flex min-h-14 shrink-0 flex-wrap items-center gap-x-4 gap-y-2 border-t bg-surface px-3 py-2 -outline-offset-2 md:flex-nowrap md:px-4"
    >
      <EditorSlot name="Bar">
        <p role="status" className="flex min-w-0 items-center gap-1.5 text-muted max-md:w-full md:flex-1">
          {mayDecide ? <Delivery savedAfter={savedAfter} /> : 'You can look at this plan, but not decide on it.'}
        </p>
      </EditorSlot>
      {mayDecide && <NextWaiting isProminent={savedAfter !== null && asksOf(state).length === 0} />}
      {mayDecide && !state.outcome && <Choices isDraftLoading={isDraftLoading} />}
    </section>
  );
}

function Delivery({ savedAfter }: { savedAfter: number | null }): ReactNode {
  const { state, presence } = usePlanPage();
  const errors = errorsOf(state).length;
  const next = state.observed.turn === 'idle' || state.observed.turn === 'ended' ? 'the next prompt' : 'its next call';
  // Hide "Saved" once the plan asks something new, or it would seem to answer the new request.
  const askedAgain =
    state.seq > state.lastDecisionSeq && (state.requests.length > 0 || isReviewOpen(state) || asksToBeChecked(state));
  const hasArrived = savedAfter !== null && state.lastDecisionSeq > savedAfter;

  if (savedAfter !== null && !(hasArrived && askedAgain)) {
    const heard = hasArrived && presence.seenSeq >= state.lastDecisionSeq;
    return (
      <>
        {heard ? <CheckCheck className="text-done" /> : <Check className="text-done" />}
        <span className="font-medium text-ink">Saved.</span>{' '}
        {heard ? 'The agent has it.' : `The agent gets it with ${next}.`}
      </>
    );
  }
  if (state.outcome) return 'This plan has ended. Its record stays here.';
  if (errors > 0) return `It cannot be approved until its ${errors > 1 ? 'errors are' : 'error is'} mended.`;
  const listening = presence.waiting > 0;
  return (
    <>
      <span className={`mx-1 size-2 shrink-0 rounded-full ${listening ? 'bg-done' : 'bg-line-strong'}`} />
      <span className="truncate">
        {listening
          ? `${state.agent} is waiting, and will hear you at once.`
          : `${state.agent} will hear you at ${next}.`}
      </span>
    </>
  );
}

function isReviewOpen({ review }: PlanState): boolean {
  return review !== null && !review.changesRequested;
}

function Choices({ isDraftLoading }: { isDraftLoading: boolean }): ReactNode {
  const { state, selected, decide } = usePlanPage();
  const hasEdits = useHasEdits();
  const acts = planActs(state);
  const step = stepInBar(state, selected);
  const hasConfirmed = useHasConfirmed(state, step);
  const inReview = acts.includes('reject');
  const on = (decision: Decision) => (): void => decide(decision);
  const isOver = acts.includes('accept') && !step;
  const pauseFits = !inReview && !step && !state.block && !isOver;

  return (
    <div className="flex items-center gap-2 max-md:w-full max-md:flex-wrap max-md:[&>button:not([aria-haspopup])]:grow md:shrink-0">
      <Menu
        trigger={
          <Button variant="quiet" size="icon" aria-label="More actions">
            <Ellipsis />
          </Button>
        }
      >
        {acts.includes('approve') && (
          <MenuItem icon={Check} onSelect={on({ act: 'approve' })}>
            Approve with a note
          </MenuItem>
        )}
        {acts.includes('pause') && !pauseFits && (
          <MenuItem icon={Pause} onSelect={on({ act: 'pause' })}>
            Pause
          </MenuItem>
        )}
        {acts.includes('request_changes') && !inReview && (
          <MenuItem icon={PencilLine} onSelect={on({ act: 'request_changes' })}>
            Request changes
          </MenuItem>
        )}
        {acts.includes('redirect') && (
          <MenuItem icon={Compass} onSelect={on({ act: 'redirect' })}>
            Change direction
          </MenuItem>
        )}
        <MenuItem icon={Ban} onSelect={on({ act: 'cancel' })}>
          Cancel plan
        </MenuItem>
      </Menu>
      {acts.includes('pause') && pauseFits && (
        <Button onClick={on({ act: 'pause' })}>
          <Pause />
          Pause
        </Button>
      )}
      {acts.includes('resume') && (
        <Button variant={pauseFits ? 'primary' : 'plain'} onClick={on({ act: 'resume' })}>
          <Play />
          Resume
        </Button>
      )}
      {acts.includes('unblock') && (
        <Button variant={inReview ? 'plain' : 'primary'} onClick={on({ act: 'unblock' })}>
          Lift the block
        </Button>
      )}
      {acts.includes('release') && (
        <Button variant="primary" onClick={on({ act: 'release' })}>
          Release
        </Button>
      )}
      {step && (
        <>
          <div className="mx-1.5 flex min-w-0 max-md:order-first max-md:w-full md:max-w-80">
            <StepLink uid={step} />
          </div>
          <Button onClick={on({ act: 'decline', step })}>Decline</Button>
          <Button variant="caution" disabled={hasConfirmed} onClick={on({ act: 'confirm', step })}>
            {hasConfirmed ? 'Needs a second reviewer' : 'Confirm'}
          </Button>
        </>
      )}
      {isOver && (
        <>
          <Button onClick={on({ act: 'send_back' })}>Send back</Button>
          <Button variant="primary" onClick={on({ act: 'accept' })}>
            Accept
          </Button>
        </>
      )}
      {inReview && (
        <>
          <Button onClick={on({ act: 'reject' })}>Reject</Button>
          <Button onClick={on({ act: 'request_changes' })}>Request changes</Button>
          <EditModeMenu state={state} />
          <Button
            variant="primary"
            disabled={!acts.includes('approve')}
            // One click must not approve the saved plan while edits to it are still on their way.
            aria-disabled={isDraftLoading || undefined}
            onClick={isDraftLoading ? undefined : on({ act: 'approve', atOnce: true })}
          >
            {hasEdits ? 'Approve with edits' : 'Approve'}
          </Button>
        </>
      )}
    </div>
  );
}
