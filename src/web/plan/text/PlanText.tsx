import './text.css';
import { MessageSquare } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { appendTo } from '../../../plan/model/graph.ts';
import { runOf } from '../../../plan/model/runs.ts';
import type { Finding } from '../../../plan/model/schema.ts';
import { counted } from '../../../plan/text/wording.ts';
import { seenOf } from '../../../plan/views/run-view.ts';
import { useCommands } from '../../commands/registry.ts';
import { Button } from '../../ui/Button.tsx';
import { useIsNarrow } from '../../ui/useIsNarrow.ts';
import { useIsPainted } from '../../ui/useIsPainted.ts';
import { useMayComment } from '../comments/Comments.tsx';
import { PassageComments } from '../comments/PassageComments.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { RunToCheck } from '../run/RunSummary.tsx';
import { Closing, Opening } from './PlanParts.tsx';
import { StepSection } from './StepSection.tsx';
import { useLinkedScroll } from './useLinkedScroll.ts';

const MOST_SHOWN_WHOLE = 150;
/** More steps than a screen holds. The rest follow the first frame. */
const FIRST_FRAME = 16;
/** A longer plan shows this many steps around the open one, and more on request. */
const WINDOW = { before: 2, after: 10, more: 100 };

interface Range {
  from: number;
  to: number;
}

function useShownRange(count: number, opened: number | undefined): [Range, (range: Range) => void] {
  const around = (at: number): Range => ({ from: Math.max(0, at - WINDOW.before), to: at + WINDOW.after });
  const [range, setRange] = useState(around(opened ?? 0));
  const isAllWanted = useIsPainted() || opened !== undefined;
  if (count <= MOST_SHOWN_WHOLE) return [{ from: 0, to: isAllWanted ? count : FIRST_FRAME }, setRange];
  const isOutside = opened !== undefined && (opened < range.from || opened >= range.to);
  if (isOutside) setRange(around(opened));
  return [range, setRange];
}

function More({ count, side, onClick }: { count: number; side: string; onClick: () => void }): ReactNode {
  if (count <= 0) return null;
  return (
    <Button className="my-2 w-full" onClick={onClick}>
      Show {counted(Math.min(count, WINDOW.more), `${side} step`)}
      {count > WINDOW.more && ` of ${counted(count, 'step')}`}
    </Button>
  );
}

/** The plan as it now stands, as one text. The open step shows its fields and actions in place. */
export function PlanText(): ReactNode {
  const { state, presence, selected, opened, select, follow, highlights, now } = usePlanPage();
  const { graph, comments, findings, runFindings } = state;
  const scroller = useRef<HTMLDivElement>(null);
  const text = useRef<HTMLDivElement>(null);
  const isAlone = useIsNarrow() && now === undefined;
  const [{ from, to }, setRange] = useShownRange(graph.steps.length, graph.positionOf.get(opened ?? ''));
  const open = useLinkedScroll(scroller, {
    target: opened === selected ? opened : null,
    onRead: follow,
    onOpen: select,
  });
  const warnings = useMemo(() => {
    const byStep = new Map<string | undefined, Finding[]>();
    for (const one of [...runFindings, ...findings]) if (one.severity === 'warning') appendTo(byStep, one.step, one);
    return byStep;
  }, [findings, runFindings]);
  const commented = useMemo(() => new Set(comments.flatMap((one) => (one.state && one.step) || [])), [comments]);

  const label = selected ? 'Comment on this step' : 'Comment on the plan';
  const comment = (): void => {
    flushSync(() => select(selected));
    text.current?.querySelector<HTMLElement>(`textarea[aria-label="${label}"]`)?.focus();
  };
  useCommands([
    { label, group: 'Decide', icon: MessageSquare, shortcut: 'c', available: useMayComment(), run: comment },
  ]);

  return (
    <section
      ref={scroller}
      aria-label="Plan"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className="@container relative min-h-0 flex-1 overflow-y-auto bg-surface -outline-offset-2 wrap-anywhere"
    >
      <div className="relative mx-auto max-w-[50rem] px-5 pt-3 pb-10 @xl:px-10">
        <RunToCheck />
        <div ref={text} className="prose-plan">
          <Opening />
          <More count={from} side="earlier" onClick={() => setRange({ from: Math.max(0, from - WINDOW.more), to })} />
          {graph.steps.slice(from, to).map((content) => (
            <StepSection
              key={content.uid}
              content={content}
              run={runOf(state, content.uid)}
              isCurrent={content.uid === selected}
              isOpen={content.uid === opened}
              isCard={isAlone}
              seen={seenOf(state, content.uid, presence.run?.current)}
              mark={highlights.comparison?.marks.get(content.uid)}
              warnings={warnings.get(content.uid)}
              hasComments={commented.has(content.uid)}
              onOpen={open}
            />
          ))}
          <More count={graph.steps.length - to} side="later" onClick={() => setRange({ from, to: to + WINDOW.more })} />
          <Closing />
        </div>
        <PassageComments article={text} text={state.content} />
      </div>
    </section>
  );
}
