import { ArrowRight, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { useIsNarrow } from '../../ui/useIsNarrow.ts';
import { usePlanPage } from '../context/plan-page.ts';
import type { Comparison } from '../highlight/comparison.ts';

const KINDS = { Added: 'done', Removed: 'danger', Changed: 'accent', Rewired: 'accent' } as const;

export function CompareBar({ comparison }: { comparison: Comparison }): ReactNode {
  const { state, highlights } = usePlanPage();
  const { from, to, marks } = comparison;
  const isNarrow = useIsNarrow();
  const badges = [...marks.values()].map(({ badge }) => badge);
  const picker = (end: 'from' | 'to', label: string): ReactNode => (
    <select
      aria-label={label}
      className="h-7 min-w-0 rounded-md border border-line-strong/70 bg-raised px-1 max-md:h-9"
      value={comparison[end]}
      onChange={({ target }) => highlights.setRange({ from, to, [end]: Number(target.value) })}
    >
      {state.revisions.map(({ revision }) => (
        <option key={revision} value={revision}>
          {isNarrow ? '' : 'Revision '}
          {revision}
          {revision === state.approvedRevision ? ', approved' : revision === state.revision ? ', latest' : ''}
        </option>
      ))}
    </select>
  );
  return (
    <section
      aria-label="Comparison"
      className="flex shrink-0 items-center gap-1.5 border-b bg-surface py-1 pr-1.5 pl-3 md:pl-4"
    >
      {picker('from', 'Compare from')}
      <ArrowRight className="size-3.5 text-muted" />
      {picker('to', 'Compare to')}
      <p className="ml-1.5 flex gap-1 overflow-hidden @max-2xl:hidden">
        {Object.entries(KINDS).map(([kind, tone]) => {
          const count = badges.filter((badge) => badge === kind).length;
          return count > 0 && <Badge key={kind} tone={tone}>{`${count} ${kind.toLowerCase()}`}</Badge>;
        })}
      </p>
      <Button
        variant="quiet"
        size="icon"
        aria-label="Stop comparing"
        className="ml-auto"
        onClick={() => highlights.setRange(null)}
      >
        <X />
      </Button>
    </section>
  );
}
