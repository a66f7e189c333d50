import { Handshake, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Asides, HeldCall } from '../../plan/asides.ts';
import { Badge } from '../ui/Badge.tsx';
import { Capped } from '../ui/Capped.tsx';
import { ExactText } from '../ui/ExactText.tsx';
import { Ago } from '../ui/time.tsx';
import { PanelSection } from './PanelSection.tsx';

const CALL_STATES: Record<HeldCall['state'], string> = {
  waiting: 'Awaits confirmation',
  confirmed: 'Confirmed, not yet made',
  declined: 'Declined',
  used: 'Confirmed and made',
};

export function EnforcementBadge({ enforcedBy }: Pick<Asides, 'enforcedBy'>): ReactNode {
  const meaning = enforcedBy
    ? `A hook in ${enforcedBy} refuses what this plan does not allow.`
    : 'No hook holds this agent: it is asked to wait, and trusted to.';
  return (
    <span title={meaning} className="flex">
      <Badge>
        {enforcedBy ? <ShieldCheck /> : <Handshake />}
        <span className="max-md:sr-only">{enforcedBy ? 'Enforced' : 'Cooperative'}</span>
      </Badge>
    </span>
  );
}

export function AsideSections({ asides: { calls, questions } }: { asides: Asides }): ReactNode {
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
