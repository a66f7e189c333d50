import { type ReactNode, useMemo, useState } from 'react';
import { readPlan } from '../../../formats/index.ts';
import type { Proposal, ProposalRequest } from '../../../plan/api/planning.ts';
import { editableOf } from '../../../plan/edit/editable.ts';
import { editFromFile } from '../../../plan/edit/from-file.ts';
import { changesBetween } from '../../../plan/edit/merge.ts';
import { previewOf } from '../../../plan/edit/revision.ts';
import type { ParsedPlan } from '../../../plan/model/parsed-plan.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { useDraft } from '../../session/useDraft.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Differences } from '../compare/Differences.tsx';
import { type EditSession, newUid } from '../draft/edit-session.ts';
import { type Comparison, compare } from '../highlight/comparison.ts';
import { AskRow } from './AskRow.tsx';
import { usePlannerStatus, usePlanning } from './usePlanning.ts';
import { WorkStatus } from './WorkStatus.tsx';

interface ProposalDialogProps extends ProposalRequest {
  title: string;
  session: EditSession;
  onClose: () => void;
}

const DESCRIPTIONS: Record<ProposalRequest['kind'], string> = {
  replan: 'A model proposes another way past this failure. Finished steps stay as they are.',
  split: 'A model proposes smaller steps that together do this one’s job.',
  comments: 'A model proposes the changes that the open comments ask for. Finished steps stay as they are.',
};

function laidOn(
  state: PlanState,
  { text }: Proposal,
): { file?: ParsedPlan; comparison?: Comparison; refusal?: string } {
  try {
    const file = { ...readPlan(text), partial: true };
    const { edit } = changesBetween(editableOf(state), editFromFile(state, file, newUid).plan);
    const range = { from: state.revision, to: state.revision + 1 };
    return { file, comparison: compare(range, state.content, previewOf(state, edit).content) };
  } catch (error) {
    return { refusal: explain(error) };
  }
}

export function ProposalDialog({ kind, step, title, session, onClose }: ProposalDialogProps): ReactNode {
  const [note, setNote] = useDraft(`${session.saved.id}:${kind}:${step ?? ''}`);
  // The model sees the saved plan. Unsaved edits, and whatever arrives meanwhile, are merged on accepting.
  const [madeFrom, setMadeFrom] = useState(session.saved);
  const { data: status } = usePlannerStatus();
  const planning = usePlanning<Proposal>();
  const { result, isRunning } = planning;
  const { file, comparison, refusal } = useMemo(() => (result ? laidOn(madeFrom, result) : {}), [madeFrom, result]);

  const ask = (): void => {
    const { id, revision } = session.saved;
    setMadeFrom(session.saved);
    void planning.start(`/plans/${encodeURIComponent(id)}/proposals`, { kind, step, note, revision });
  };
  const accept = (proposed: ParsedPlan): void => {
    const rest = kind === 'comments' ? ', and resolve the comments that it settles' : ' to give it to the agent';
    if (session.propose(proposed, `The proposal is among your edits. Save them${rest}.`, madeFrom)) setNote('');
    onClose();
  };

  return (
    <Dialog title={title} description={DESCRIPTIONS[kind]} onClose={onClose}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          if (!isRunning && status?.isSet !== false) ask();
        }}
      >
        <TextField
          label="Note for the model"
          hint="Optional"
          dir="auto"
          data-autofocus
          readOnly={isRunning}
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
        <AskRow planning={planning} status={status}>
          <Button
            type="submit"
            size="large"
            variant={result ? 'plain' : 'primary'}
            busy={isRunning}
            disabled={status?.isSet === false}
          >
            {result ? 'Ask again' : 'Propose changes'}
          </Button>
        </AskRow>
        <WorkStatus work={planning} status={status} />
        {refusal && <Callout tone="danger">{refusal}</Callout>}
        <p role="status" className="sr-only">
          {comparison && 'The proposal has arrived.'}
        </p>
      </form>
      {file && comparison && (
        <section aria-label="Proposed changes" className="space-y-3 border-t pt-4">
          <h3 className="font-medium">Proposed changes</h3>
          <p dir="auto" className="text-muted wrap-anywhere empty:hidden">
            {result?.summary}
          </p>
          <Differences comparison={comparison} unlinked />
          <div className="flex justify-end gap-2">
            <Button size="large" onClick={onClose}>
              Dismiss
            </Button>
            <Button size="large" variant="primary" onClick={() => accept(file)}>
              Accept
            </Button>
          </div>
        </section>
      )}
    </Dialog>
  );
}
