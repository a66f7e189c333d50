import { Sparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ProposalRequest } from '../../../plan/api/planning.ts';
import { unsettledComments } from '../../../plan/model/comments.ts';
import { runOf } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { isClosed, isUnansweredFailure } from '../../../plan/model/status.ts';
import { useCommands } from '../../commands/registry.ts';
import { useMayDecide } from '../../session/session.ts';
import { Button } from '../../ui/Button.tsx';
import { lazyComponent } from '../../ui/lazy-component.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { useLoadedEditor } from '../draft/slots.tsx';

type Kind = ProposalRequest['kind'];

const LABELS: Record<Kind, string> = {
  replan: 'Re-plan from here',
  split: 'Split this step',
  comments: 'Apply my comments',
};

const ProposalDialog = lazyComponent(async () => (await import('./ProposalDialog.tsx')).ProposalDialog);

function kindFor(saved: PlanState, step: string | undefined): Kind | undefined {
  if (isClosed(saved)) return undefined;
  if (!step) return unsettledComments(saved).length > 0 || saved.review?.changesRequested ? 'comments' : undefined;
  if (!saved.graph.positionOf.has(step) || saved.graph.children.has(step)) return undefined;
  if (isUnansweredFailure(saved, step)) return 'replan';
  return runOf(saved, step).status === 'pending' ? 'split' : undefined;
}

/** What a model can propose for this step or, with none, for the plan's comments. */
export function ProposalButton({ step, className = '' }: { step?: string; className?: string }): ReactNode {
  const { state } = usePlanPage();
  const session = useLoadedEditor((editor) => editor?.session);
  const [open, setOpen] = useState<Kind>();
  // The model sees the saved plan, so a step that is only in unsaved edits has no button.
  const isSaved = !step || (session?.saved ?? state).graph.positionOf.has(step);
  const kind = useMayDecide() && isSaved ? kindFor(state, step) : undefined;
  useCommands(
    kind ? [{ label: LABELS[kind], group: 'Edit', icon: Sparkles, keywords: 'model', run: () => setOpen(kind) }] : [],
  );
  return (
    <>
      {kind && (
        <Button size="small" className={`max-md:h-10 ${className}`} onClick={() => setOpen(kind)}>
          <Sparkles className="size-3.5 text-muted" />
          {LABELS[kind]}
        </Button>
      )}
      {open && session && (
        <ProposalDialog
          kind={open}
          step={step}
          title={LABELS[open]}
          session={session}
          onClose={() => setOpen(undefined)}
        />
      )}
    </>
  );
}
