import type { PlanState } from '../../../plan/model/state.ts';
import { useSession } from '../../session/session.ts';
import { firstConfirmer } from '../context/decision.ts';

/** Whether this reviewer gave the first of two confirmations. Another reviewer must give the second. */
export function useHasConfirmed(state: PlanState, uid: string | undefined): boolean {
  const me = useSession(({ session }) => session?.actor.id);
  return uid !== undefined && me !== undefined && firstConfirmer(state, uid)?.id === me;
}
