import { Handshake, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PlanState } from '../../../plan/model/state.ts';
import { Badge } from '../../ui/Badge.tsx';

export function EnforcementBadge({ enforcedBy }: Pick<PlanState, 'enforcedBy'>): ReactNode {
  const meaning = enforcedBy
    ? `A hook in ${enforcedBy} refuses what this plan does not allow.`
    : 'No hook enforces the plan. The agent is asked to wait, but nothing stops it.';
  return (
    <span title={meaning} className="flex">
      <Badge>
        {enforcedBy ? <ShieldCheck /> : <Handshake />}
        <span className="max-md:sr-only">{enforcedBy ? 'Enforced' : 'Cooperative'}</span>
      </Badge>
    </span>
  );
}
