import { Check } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import type { PlanState } from '../../../plan/model/state.ts';
import { namesFiles } from '../../../plan/views/drift.ts';
import { useDraft, useDrafts } from '../../session/useDraft.ts';
import { MENU_ITEM_CLASS } from '../../ui/Menu.tsx';

const LABEL = 'Hold it to the plan';

const draftName = ({ id }: PlanState): string => `${id}:hold-to-plan`;
const isOffered = (state: PlanState): boolean => state.enforcedBy !== null && namesFiles(state);

/** What to send with an approval. Undefined leaves it as it is. */
export function holdToPlanFor(state: PlanState): boolean | undefined {
  const choice = useDrafts.getState()[draftName(state)];
  return choice ? choice === 'yes' : undefined;
}

export function useHoldToPlan(state: PlanState): [boolean, (isHeld: boolean) => void] {
  const [choice, choose] = useDraft(draftName(state));
  return [choice ? choice === 'yes' : state.isHeldToPlan, (isHeld) => choose(isHeld ? 'yes' : 'no')];
}

export function HoldToPlanItem({ state }: { state: PlanState }): ReactNode {
  const [isHeld, setHeld] = useHoldToPlan(state);
  if (!isOffered(state)) return null;
  return (
    <>
      <DropdownMenu.Separator className="my-1 border-t" />
      <DropdownMenu.CheckboxItem
        checked={isHeld}
        onCheckedChange={setHeld}
        className={`${MENU_ITEM_CLASS} justify-between`}
      >
        {LABEL}
        <DropdownMenu.ItemIndicator>
          <Check className="text-accent" />
        </DropdownMenu.ItemIndicator>
      </DropdownMenu.CheckboxItem>
    </>
  );
}

export function HoldToPlanField({ state }: { state: PlanState }): ReactNode {
  const [isHeld, setHeld] = useHoldToPlan(state);
  if (!isOffered(state)) return null;
  return (
    <label className="flex min-h-6 gap-2">
      <input
        type="checkbox"
        className="mt-0.5 size-4 shrink-0 accent-accent"
        checked={isHeld}
        onChange={({ target }) => setHeld(target.checked)}
      />
      <span>
        {LABEL}
        <span className="block text-xs text-muted">
          A change to a file that the plan does not name waits for a yes.
        </span>
      </span>
    </label>
  );
}
