import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useMemo, useState } from 'react';
import { UnreachableError } from '../../../client/index.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { callServer } from '../../session/session.ts';
import { useDraft } from '../../session/useDraft.ts';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { TextArea, TextField } from '../../ui/Field.tsx';
import { submitOnSendKey } from '../../ui/keys.ts';
import { useUndoOffer } from '../changes/useUndoPreview.tsx';
import { useUnsentComments } from '../comments/UnsentComments.tsx';
import { RevisionChanges } from '../common/RevisionChanges.tsx';
import type { Decision } from '../context/decision.ts';
import type { Choice } from './form.ts';
import { heldCallForm } from './held-call-forms.tsx';
import { whyOutdated } from './outdated.ts';
import { planForm } from './plan-forms.tsx';
import { SendButtons } from './SendButtons.tsx';
import { stepForm } from './step-forms.tsx';

export interface OpenDecision {
  decision: Decision;
  /** The plan at the click. The dialog shows and decides on this state, even if a newer one arrives. */
  seen: PlanState;
  /** A warning, set when the plan changed just before the click. */
  justChanged: string | null;
}

interface DecisionDialogProps extends OpenDecision {
  now: PlanState;
  onSaved: () => void;
  onClose: () => void;
}

const NO_ANSWER = 'The server did not answer, so this may not have been saved. Your text is kept: try again.';

export function DecisionDialog({ decision, seen, justChanged, now, onSaved, onClose }: DecisionDialogProps): ReactNode {
  const form = useMemo(() => {
    if ('itemId' in decision) return heldCallForm(decision, seen);
    return decision.step === undefined ? planForm(decision.act, seen) : stepForm(decision.act, seen, decision.step);
  }, [decision, seen]);
  const [text, setText] = useDraft(
    `${seen.id}:${decision.act}:${'itemId' in decision ? decision.itemId : (decision.step ?? '')}`,
  );
  const [name, setName] = useDraft(`${seen.id}:${decision.act}:${decision.step ?? ''}:name`);
  const [limit, setLimit] = useState(String(form.limit?.suggested ?? ''));
  const [ticked, setTicked] = useState<Choice[]>([]);
  const unsent = useUnsentComments(seen, decision.act === 'approve' || decision.act === 'request_changes');
  const undo = useUndoOffer(seen.id, decision.act === 'fail' ? decision.step : undefined);
  const sending = useMutation({
    mutationFn: () =>
      callServer(async (client) => {
        await unsent.send(client);
        await form.send(client, { text: text.trim() || undefined, name: name.trim(), limit: Number(limit) });
        await undo.send(client, text.trim() || undefined);
        for (const choice of ticked) await choice.apply(client);
      }),
    onSuccess: () => {
      setText('');
      setName('');
      onSaved();
    },
  });
  // The decision's own event may come by the stream before its answer does.
  const underWay = sending.isPending || sending.isSuccess;
  const outdated = underWay ? null : whyOutdated(decision, seen, now);
  const isTextRequired = form.text?.required === true && unsent.count === 0;
  const incomplete = (isTextRequired && !text.trim()) || (form.name !== undefined && !name.trim());
  const blocked = outdated !== null || (!underWay && incomplete);
  const isConfirmation = decision.act === 'confirm';

  return (
    <Dialog title={form.title} description={form.description} atSide={decision.act === 'fail'} onClose={onClose}>
      <form
        className="space-y-4"
        onKeyDown={isConfirmation ? undefined : submitOnSendKey}
        onSubmit={(event) => {
          event.preventDefault();
          if (!blocked && !underWay) sending.mutate();
        }}
      >
        {justChanged && <Callout tone="caution">{justChanged}</Callout>}
        {form.body}
        {unsent.list}
        {form.name && (
          <TextField
            {...form.name}
            dir="auto"
            aria-required
            data-autofocus
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        )}
        {form.limit && (
          <TextField
            label={form.limit.label}
            type="number"
            required
            min={form.limit.least}
            value={limit}
            onChange={(event) => setLimit(event.target.value)}
          />
        )}
        {form.text && (
          <TextArea
            label={form.text.label}
            hint={isTextRequired ? undefined : 'Optional'}
            aria-required={isTextRequired}
            placeholder={form.text.placeholder}
            rows={isConfirmation ? 2 : 4}
            data-autofocus={isConfirmation ? undefined : true}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        )}
        {undo.list}
        {form.choices?.map((choice) => (
          <label key={choice.label} className="flex min-h-6 gap-2">
            <input
              type="checkbox"
              className="mt-0.5 size-4 shrink-0 accent-accent"
              onChange={({ target }) =>
                setTicked(target.checked ? [...ticked, choice] : ticked.filter((other) => other !== choice))
              }
            />
            <span>
              {choice.label}
              <span className="block text-xs text-muted">{choice.hint}</span>
            </span>
          </label>
        ))}
        <SendButtons label={form.button} variant={form.variant} busy={underWay} blocked={blocked} onBack={onClose} />
        {outdated && (
          <Callout tone="caution">
            <p className="font-medium">{outdated}</p>
            <RevisionChanges revisions={now.revisions.slice(seen.revisions.length)} />
            <p>Go back to see the plan as it now stands. Your text is kept.</p>
          </Callout>
        )}
        {sending.error && !outdated && (
          <Callout tone="danger">
            {sending.error instanceof UnreachableError ? NO_ANSWER : explain(sending.error)}
          </Callout>
        )}
      </form>
    </Dialog>
  );
}
