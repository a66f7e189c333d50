import { useVirtualizer } from '@tanstack/react-virtual';
import { ListX } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { findContent } from '../../../plan/model/graph.ts';
import { Screen } from '../../ui/Screen.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { ROW_HEIGHT, StepRow } from './StepRow.tsx';

/** The steps in the file's order. Only those in view are drawn. */
export function StepList(): ReactNode {
  const { selected, select, highlights } = usePlanPage();
  // While revisions are compared, this has the removed steps too.
  const { graph } = highlights.drawnPlan;
  const { found } = highlights;
  const steps = useMemo(() => found?.flatMap((uid) => findContent(graph, uid) ?? []) ?? graph.steps, [graph, found]);
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: steps.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const chosen = found ? found.indexOf(selected ?? '') : (graph.positionOf.get(selected ?? '') ?? -1);
  const [first] = useState(selected ? -1 : (graph.positionOf.get(highlights.decorations?.opensOn ?? '') ?? -1));

  useEffect(() => {
    if (first >= 0) rows.scrollToIndex(first, { align: 'center' });
  }, [first, rows]);
  useEffect(() => {
    if (chosen >= 0) rows.scrollToIndex(chosen);
  }, [chosen, rows]);

  function moveByArrow({ key, nativeEvent }: KeyboardEvent, position: number): void {
    const next = position + (key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? -1 : 0);
    const step = steps[next];
    if (next === position || !step) return;
    nativeEvent.preventDefault();
    scroller.current?.querySelector<HTMLElement>(`[aria-posinset="${next + 1}"] button`)?.focus();
    select(step.uid);
  }

  if (steps.length === 0) {
    return (
      <Screen icon={ListX} title={found ? 'No step matches' : 'No steps'}>
        {found ? 'Try fewer words or filters.' : "The plan's text is under Plan."}
      </Screen>
    );
  }
  return (
    <div ref={scroller} className="flex-1 overflow-y-auto bg-surface">
      <ol aria-label="Steps" className="relative" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().flatMap(({ index, start }) => {
          const step = steps[index];
          if (!step) return [];
          return (
            <li
              key={step.uid}
              aria-posinset={index + 1}
              aria-setsize={steps.length}
              className="absolute inset-x-0"
              style={{ top: start }}
              onKeyDown={(event) => moveByArrow(event, index)}
            >
              <StepRow step={step} />
            </li>
          );
        })}
      </ol>
    </div>
  );
}
