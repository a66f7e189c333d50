import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { KeyCaps } from '../../commands/KeyCaps.tsx';
import { useCommands } from '../../commands/registry.ts';
import { useSection } from '../../live/sections.ts';
import { planPagePath } from '../../session/address.ts';
import { plainTitle } from '../../ui/Title.tsx';
import { usePlanPage } from '../context/plan-page.ts';

const SHORTCUT = 'w';

/** The way to the plan that has waited longest. Its key always works; the link shows once this plan is answered. */
export function NextWaiting({ isProminent }: { isProminent: boolean }): ReactNode {
  const { id } = usePlanPage().state;
  const [, navigate] = useLocation();
  const next = useSection('waiting').plans?.findLast((plan) => plan.id !== id);
  const href = planPagePath(next?.id ?? '');
  useCommands([
    {
      label: 'Open the next plan that waits',
      group: 'General',
      icon: ArrowRight,
      shortcut: SHORTCUT,
      available: next !== undefined,
      run: () => navigate(href),
    },
  ]);
  if (!next || !isProminent) return null;
  return (
    <Link
      href={href}
      className="flex h-8 min-w-0 items-center gap-2 font-medium text-accent hover:underline md:max-w-80"
    >
      <span className="truncate">Next: {plainTitle(next.title)}</span>
      <span aria-hidden className="max-md:hidden">
        <KeyCaps shortcut={SHORTCUT} />
      </span>
    </Link>
  );
}
