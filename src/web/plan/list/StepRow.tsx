import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ancestorsOf } from '../../../plan/model/graph.ts';
import { runOf } from '../../../plan/model/runs.ts';
import type { StepContent } from '../../../plan/model/step-fields.ts';
import { clipped } from '../../../plan/text/wording.ts';
import { seenOf } from '../../../plan/views/run-view.ts';
import { StatusMark } from '../../graph/render/StatusMark.tsx';
import { Badge } from '../../ui/Badge.tsx';
import { Title } from '../../ui/Title.tsx';
import { useNow } from '../../ui/time.tsx';
import { TONE_TEXT } from '../../ui/tone.ts';
import { specialStatusWord, statusLineOf } from '../common/status-line.ts';
import { usePlanPage } from '../context/plan-page.ts';

export const ROW_HEIGHT = 56;
const INDENT = 18;
const DEEPEST_INDENT = 4;

export function StepRow({ step }: { step: StepContent }): ReactNode {
  const { state, presence, selected, select, highlights } = usePlanPage();
  const { uid } = step;
  const { drawnPlan } = highlights;
  const isInPlan = state.graph.positionOf.has(uid);
  const run = runOf(isInPlan ? state : drawnPlan, uid);
  const now = useNow();
  const statusLine = isInPlan ? statusLineOf(state, presence, uid, now) : null;
  const mark = highlights.decorations?.steps?.get(uid);
  const indent = Math.min(ancestorsOf(drawnPlan.graph, uid).length, DEEPEST_INDENT) * INDENT;

  return (
    <button
      type="button"
      data-step-id={step.id}
      data-status={run.status}
      aria-pressed={uid === selected}
      className={`flex w-full items-center gap-3 border-b px-3 text-left -outline-offset-2 hover:bg-sunken/60 aria-pressed:bg-accent-soft md:px-4 ${run.progress ? 'bg-canvas' : ''} ${step.irreversible ? 'shadow-[inset_4px_0_var(--color-hazard)]' : ''}`}
      style={{ height: ROW_HEIGHT }}
      onClick={() => select(uid)}
    >
      <span className="max-w-24 min-w-6 shrink-0 truncate font-mono text-xs text-muted" style={{ marginLeft: indent }}>
        {step.id}
      </span>
      <span className="min-w-0 flex-1">
        <span dir="auto" className={`block truncate text-left ${run.progress ? 'font-semibold' : 'font-medium'}`}>
          <Title text={step.title} />
        </span>
        <span className={`block truncate text-xs/5 ${TONE_TEXT[statusLine?.tone ?? 'neutral']}`}>
          {statusLine?.text ?? clipped(step.description, 200)}
        </span>
      </span>
      {mark?.badge && <Badge tone={mark.tone}>{mark.badge}</Badge>}
      {step.irreversible && (
        <Badge tone="caution">
          <TriangleAlert />
          <span className="@max-xl:sr-only">Irreversible</span>
        </Badge>
      )}
      <span className="w-24 shrink-0 truncate font-mono text-xs text-muted @max-2xl:hidden">{step.tool}</span>
      <StatusMark
        status={(isInPlan && seenOf(state, uid, presence.run?.current)) || run.status}
        word={specialStatusWord(run)}
        className="w-20 text-xs font-medium"
      />
    </button>
  );
}
