import { PencilRuler } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCommands } from '../../../commands/registry.ts';
import { Button } from '../../../ui/Button.tsx';
import { lazyComponent } from '../../../ui/lazy-component.tsx';

const NewPlanDialog = lazyComponent(async () => (await import('./NewPlanDialog.tsx')).NewPlanDialog);

export function NewPlanButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useCommands([{ label: 'New plan', group: 'Edit', icon: PencilRuler, shortcut: 'N', run: () => setOpen(true) }]);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <PencilRuler />
        <span className="max-md:sr-only">New plan</span>
      </Button>
      {isOpen && <NewPlanDialog onClose={() => setOpen(false)} />}
    </>
  );
}
