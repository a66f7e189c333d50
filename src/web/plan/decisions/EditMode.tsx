// Claude Code's own dialog asks how to go on after an approval. Approving here offers the same choice.

import { Check, ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { EditMode, PlanState } from '../../../plan/model/state.ts';
import { readStored, writeStored } from '../../session/storage.ts';
import { Button } from '../../ui/Button.tsx';
import { SelectField } from '../../ui/Field.tsx';
import { MENU_ITEM_CLASS, Menu } from '../../ui/Menu.tsx';
import { HoldToPlanItem, useHoldToPlan } from './HoldToPlan.tsx';

const MODES: Record<EditMode, string> = { accept_edits: 'Accept edits', ask: 'Ask for each edit' };
const LABEL = 'After approval';

const useChoice = create<EditMode>(() => (readStored('edit-mode') === 'accept_edits' ? 'accept_edits' : 'ask'));

function choose(mode: string): void {
  useChoice.setState(mode as EditMode);
  writeStored('edit-mode', mode);
}

const isOffered = ({ enforcedBy }: PlanState): boolean => enforcedBy === 'Claude Code';

/** The mode to send with an approval: the one last chosen. */
export function editModeFor(state: PlanState): EditMode | undefined {
  return isOffered(state) ? useChoice.getState() : undefined;
}

export function EditModeMenu({ state }: { state: PlanState }): ReactNode {
  const mode = useChoice();
  const [isHeld] = useHoldToPlan(state);
  if (!isOffered(state)) return null;
  return (
    <Menu
      trigger={
        <Button variant="quiet" className="max-md:order-first max-md:grow">
          Then: {MODES[mode].toLowerCase()}
          {isHeld && ', hold to the plan'}
          <ChevronDown />
        </Button>
      }
    >
      <DropdownMenu.RadioGroup aria-label={LABEL} value={mode} onValueChange={choose}>
        {Object.entries(MODES).map(([value, label]) => (
          <DropdownMenu.RadioItem key={value} value={value} className={`${MENU_ITEM_CLASS} justify-between`}>
            {label}
            <DropdownMenu.ItemIndicator>
              <Check className="text-accent" />
            </DropdownMenu.ItemIndicator>
          </DropdownMenu.RadioItem>
        ))}
      </DropdownMenu.RadioGroup>
      <HoldToPlanItem state={state} />
    </Menu>
  );
}

export function EditModeField({ state }: { state: PlanState }): ReactNode {
  const mode = useChoice();
  if (!isOffered(state)) return null;
  return (
    <SelectField label={LABEL} value={mode} onChange={({ target }) => choose(target.value)}>
      {Object.entries(MODES).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </SelectField>
  );
}
