import { PencilRuler } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCommands } from '../commands/registry.ts';
import { Button } from '../ui/Button.tsx';
import { useOnDemand } from '../ui/useOnDemand.ts';

const loadDialog = (): Promise<typeof import('./NewPlanDialog.tsx')> => import('./NewPlanDialog.tsx');

export function NewPlanButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const module = useOnDemand(loadDialog, isOpen);
  useCommands([{ label: 'New plan', group: 'Edit', icon: PencilRuler, shortcut: 'N', run: () => setOpen(true) }]);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <PencilRuler />
        <span className="max-md:sr-only">New plan</span>
      </Button>
      {isOpen && module && <module.NewPlanDialog onClose={() => setOpen(false)} />}
    </>
  );
}
