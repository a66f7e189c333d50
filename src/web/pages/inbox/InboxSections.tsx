import { ArrowUp, CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { InboxSection, SectionName } from '../../live/sections.ts';
import { Button } from '../../ui/Button.tsx';
import { InboxRow } from './InboxRow.tsx';

const HEADINGS: Record<SectionName, string> = { waiting: 'Waiting for you', running: 'Running', finished: 'Finished' };

function requestOf(sections: InboxSection[]): string {
  return sections.map(({ request }) => request).join();
}

function orderOf(sections: InboxSection[]): string {
  return sections.map(({ plans = [] }) => plans.map(({ id }) => id).join()).join(';');
}

/** While the pointer is over the rows, their text updates but their order does not. */
export function InboxSections({ sections, searching }: { sections: InboxSection[]; searching: boolean }): ReactNode {
  const [held, setHeld] = useState<InboxSection[] | null>(null);
  if (held && requestOf(held) !== requestOf(sections)) setHeld(sections);
  const newest = new Map(sections.flatMap(({ plans = [] }) => plans).map((plan) => [plan.id, plan]));
  const placed = held ?? sections;

  return (
    <>
      <div
        className="space-y-7"
        onPointerMove={({ pointerType }) => pointerType !== 'touch' && !held && setHeld(sections)}
        onPointerLeave={() => setHeld(null)}
      >
        {sections.map(({ name, hasMore, loadingMore, loadMore }, position) => {
          const plans = placed[position]?.plans ?? [];
          if (plans.length === 0 && !hasMore && (searching || name !== 'waiting')) return null;
          return (
            <section key={name} aria-label={HEADINGS[name]}>
              <h2 className="mb-2 flex gap-2 px-1 font-medium">
                {HEADINGS[name]}
                <span className="text-muted tabular-nums">
                  {plans.length > 0 && `${plans.length}${hasMore ? '+' : ''}`}
                </span>
              </h2>
              <ul className="overflow-hidden rounded-xl border bg-surface shadow-control">
                {plans.map((plan) => (
                  <InboxRow key={plan.id} plan={newest.get(plan.id) ?? plan} />
                ))}
                {plans.length === 0 && (
                  <li className="flex h-16 items-center justify-center gap-2 text-muted">
                    <CircleCheck />
                    Nothing needs your decision.
                  </li>
                )}
              </ul>
              {hasMore && (
                <Button variant="quiet" className="mt-2 w-full" busy={loadingMore} onClick={loadMore}>
                  Show more
                </Button>
              )}
            </section>
          );
        })}
      </div>
      <div role="status" className="fixed top-1.5 left-1/2 z-10 -translate-x-1/2">
        {orderOf(placed) !== orderOf(sections) && (
          <Button variant="primary" onClick={() => setHeld(null)}>
            <ArrowUp />
            Show updates
          </Button>
        )}
      </div>
    </>
  );
}
