import type { ReactNode } from 'react';
import { type HeldCall, unplannedCalls } from '../../../plan/model/held-calls.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { Capped } from '../../ui/Capped.tsx';
import { ExactText } from '../../ui/ExactText.tsx';
import { Ago } from '../../ui/time.tsx';
import { PanelSection } from '../common/PanelSection.tsx';

const CALL_STATES: Record<HeldCall['state'], string> = {
  waiting: 'Awaits confirmation',
  confirmed: 'Confirmed, not yet made',
  declined: 'Declined',
  used: 'Confirmed and made',
  lapsed: 'No longer waits',
  withdrawn: 'Withdrawn',
};

export function HeldCallSections({ state: plan }: { state: PlanState }): ReactNode {
  const { questions } = plan;
  const calls = unplannedCalls(plan);
  return (
    <>
      <PanelSection title="Unplanned calls">
        {calls.length > 0 && (
          <Capped items={calls.toReversed()} most={3} className="space-y-3">
            {({ action, state, since }) => (
              <>
                <p className="mb-1 text-xs text-muted">
                  {CALL_STATES[state]}, asked <Ago at={since} />
                </p>
                <ExactText text={action} />
              </>
            )}
          </Capped>
        )}
      </PanelSection>
      <PanelSection title="Questions">
        {questions.length > 0 && (
          <Capped items={questions.toReversed()} most={3} className="space-y-3">
            {({ text, answer }) => (
              <div dir="auto" className="whitespace-pre-wrap">
                <p>{text}</p>
                <p className="text-muted">{answer ?? 'Not answered yet'}</p>
              </div>
            )}
          </Capped>
        )}
      </PanelSection>
    </>
  );
}
