// A record's calls, beside what they came to.
import type { ReactNode } from 'react';
import { WOULD_HOLD } from '../../../plan/api/activity.ts';
import type { LivePlan } from '../../live/plan-feed.ts';
import { PlanPageContext } from '../../plan/context/plan-page.ts';
import { useHighlights } from '../../plan/highlight/useHighlights.ts';
import { Activity } from '../../plan/run/Activity.tsx';
import { RunSummary } from '../../plan/run/RunSummary.tsx';
import { ReadOnly } from '../../session/session.ts';

const doNothing = (): void => {};

export function RecordedCalls({ plan }: { plan: LivePlan }): ReactNode {
  const { state } = plan;
  const highlights = useHighlights(plan, null, undefined);
  const held = state.runFindings.filter(({ code }) => code === WOULD_HOLD);
  return (
    <ReadOnly value>
      <PlanPageContext
        value={{
          ...plan,
          highlights,
          selected: null,
          opened: null,
          select: doNothing,
          noteSaved: doNothing,
          decide: doNothing,
        }}
      >
        <div className="flex min-h-0 flex-1 max-md:flex-col">
          <aside
            aria-label="The run"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
            tabIndex={0}
            className="shrink-0 space-y-4 overflow-y-auto px-4 py-3 -outline-offset-2 max-md:max-h-2/5 max-md:border-b md:w-[clamp(20rem,36vw,34rem)] md:border-r"
          >
            {state.imported?.isTranscript && (
              <p className="text-muted">Read from a transcript of {state.agent}. Planhold did not hold this run.</p>
            )}
            {held.length > 0 && (
              <section className="rounded-lg bg-caution-soft px-3 py-2">
                <h2 className="font-semibold text-caution">Planhold would have held</h2>
                <ul className="space-y-1.5">
                  {held.map(({ message }) => (
                    <li key={message} dir="auto" className="wrap-anywhere">
                      {message}
                    </li>
                  ))}
                </ul>
              </section>
            )}
            <RunSummary state={state} />
          </aside>
          <div className="flex min-h-0 min-w-0 flex-1 flex-col">
            <Activity />
          </div>
        </div>
      </PlanPageContext>
    </ReadOnly>
  );
}
