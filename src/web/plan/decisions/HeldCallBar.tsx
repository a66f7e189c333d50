import { MessageCircleQuestion, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { unplannedCalls } from '../../../plan/model/held-calls.ts';
import { maskedLine } from '../../../plan/views/call-asks.ts';
import { useMayDecide } from '../../session/session.ts';
import { Button } from '../../ui/Button.tsx';
import { TONE_FILL, TONE_TEXT } from '../../ui/tone.ts';
import { usePlanPage } from '../context/plan-page.ts';

/** A bar for the oldest held call or, if there is none, the oldest open question. */
export function HeldCallBar(): ReactNode {
  const { state, decide } = usePlanPage();
  const mayDecide = useMayDecide();
  const calls = unplannedCalls(state).filter((call) => call.state === 'waiting');
  const questions = state.questions.filter(({ answer }) => answer === null);
  const [call] = calls;
  const itemId = (call ?? questions[0])?.id;
  if (state.outcome || itemId === undefined) return null;
  const more = calls.length + questions.length - 1;
  const tone = call ? 'caution' : 'accent';
  const label = call ? 'Unplanned call' : 'Question';

  return (
    <section
      aria-label={label}
      className={`flex shrink-0 flex-wrap items-center gap-x-3 gap-y-2 border-t px-3 py-2 md:flex-nowrap md:px-4 ${TONE_FILL[tone]}`}
    >
      <span className={`flex shrink-0 items-center gap-1.5 font-medium ${TONE_TEXT[tone]}`}>
        {call ? <TriangleAlert /> : <MessageCircleQuestion />}
        {label}
        {more > 0 && ` (and ${more} more)`}
      </span>
      <span className={`min-w-0 truncate max-md:w-full md:flex-1 ${call ? 'font-mono text-xs' : ''}`}>
        {maskedLine(call?.action ?? questions[0]?.text ?? '', 300)}
      </span>
      {mayDecide && (
        <div className="flex shrink-0 gap-2 max-md:w-full max-md:*:grow">
          {call && <Button onClick={() => decide({ act: 'decline', itemId })}>Decline</Button>}
          <Button
            variant={call ? 'caution' : 'primary'}
            onClick={() => decide({ act: call ? 'confirm' : 'answer', itemId })}
          >
            {call ? 'Confirm' : 'Answer'}
          </Button>
        </div>
      )}
    </section>
  );
}
