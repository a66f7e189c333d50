import type { ReactNode } from 'react';
import type { ChangeScope } from '../../../client/changes.ts';
import { counted } from '../../../plan/text/wording.ts';
import { idOf } from '../../../plan/views/plan-view.ts';
import { useDraft } from '../../session/useDraft.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { TextArea } from '../../ui/Field.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { useServerCall } from '../context/useServerCall.ts';
import { useUndoPreview } from './useUndoPreview.tsx';

export function UndoDialog({ scope, onClose }: { scope: ChangeScope; onClose: () => void }): ReactNode {
  const { state } = usePlanPage();
  const preview = useUndoPreview(state.id, scope);
  const [reason, setReason] = useDraft(`${state.id}:undo`);
  const sending = useServerCall(() => {
    setReason('');
    onClose();
  });
  const subject = scope.path ?? (scope.step ? `step ${idOf(state, scope.step)}` : 'the whole run');
  return (
    <Dialog
      title={`Undo ${subject}`}
      description="The agent is told, and you can take this back for 30 days."
      onClose={onClose}
    >
      <div className="space-y-4">
        {preview.list}
        <TextArea
          label="Why, for the agent"
          hint="Optional"
          rows={2}
          data-autofocus
          value={reason}
          onChange={({ target }) => setReason(target.value)}
        />
        <div className="flex justify-end gap-2">
          <Button size="large" onClick={onClose}>
            Back
          </Button>
          <Button
            size="large"
            variant="danger"
            busy={sending.isPending}
            disabled={preview.ticked === 0}
            onClick={({ detail }) =>
              detail < 2 && sending.mutate((client) => preview.send(client, reason.trim() || undefined))
            }
          >
            Undo {counted(preview.ticked, 'file')}
          </Button>
        </div>
        {sending.error && <Callout tone="danger">{explain(sending.error)}</Callout>}
      </div>
    </Dialog>
  );
}
