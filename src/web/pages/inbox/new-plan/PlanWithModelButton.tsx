import { Sparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCommands } from '../../../commands/registry.ts';
import { Button } from '../../../ui/Button.tsx';
import { lazyComponent } from '../../../ui/lazy-component.tsx';

const PlanDialog = lazyComponent(async () => (await import('./PlanDialog.tsx')).PlanDialog);

export function PlanWithModelButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useCommands([{ label: 'Plan with a model', group: 'Edit', icon: Sparkles, run: () => setOpen(true) }]);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Sparkles />
        <span className="max-lg:sr-only">Plan with a model</span>
      </Button>
      {isOpen && <PlanDialog onClose={() => setOpen(false)} />}
    </>
  );
}
