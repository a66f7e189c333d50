import { Sparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCommands } from '../commands/registry.ts';
import { Button } from '../ui/Button.tsx';
import { useOnDemand } from '../ui/useOnDemand.ts';

const loadPlanDialog = (): Promise<typeof import('./PlanDialog.tsx')> => import('./PlanDialog.tsx');

export function PlanWithModelButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const module = useOnDemand(loadPlanDialog, isOpen);
  useCommands([{ label: 'Plan with a model', group: 'Edit', icon: Sparkles, run: () => setOpen(true) }]);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Sparkles />
        <span className="max-lg:sr-only">Plan with a model</span>
      </Button>
      {isOpen && module && <module.PlanDialog onClose={() => setOpen(false)} />}
    </>
  );
}
