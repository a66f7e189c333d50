// What a reviewer may also decide while confirming a held call.
import type { HeldCall } from '../../../plan/model/held-calls.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { useSession } from '../../session/session.ts';
import type { Choice } from './form.ts';

export function choicesFor(call: HeldCall | undefined, state: PlanState): Choice[] {
  // The guard of the step that is being carried out ends by itself, once that step is done.
  const guards = call?.guards?.filter(({ plan, fate }) => plan !== state.id || fate) ?? [];
  if (guards.length > 0) {
    const apply: Choice['apply'] = async (client) => {
      const distinct = new Map(guards.map((guard) => [`${guard.plan} ${guard.key}`, guard]));
      for (const { plan, key } of distinct.values()) await client.stopGuarding(plan, key);
    };
    return [{ label: 'Stop guarding this command', hint: 'From now on it is treated like any other.', apply }];
  }
  if (!call?.allowable || useSession.getState().session?.actor.role !== 'admin') return [];
  const hint = 'For exactly this command in this folder. Settings lists it.';
  return [
    { label: "Don't ask again for this in this project", hint, apply: (client) => client.allowCall(state.id, call.id) },
  ];
}
