import type { ReactNode } from 'react';
import { Button, type ButtonVariant } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';

interface AskDialogProps {
  title: string;
  description: string;
  /** The label of the confirming button. */
  verb: string;
  variant?: ButtonVariant;
  change: { isPending: boolean; error: Error | null };
  onSubmit: (form: FormData) => void;
  onClose: () => void;
  children?: ReactNode;
}

export function AskDialog({
  verb,
  variant = 'primary',
  change,
  onSubmit,
  children,
  ...dialog
}: AskDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          if (!change.isPending) onSubmit(new FormData(event.currentTarget));
        }}
      >
        {children}
        {change.error && <Callout tone="danger">{explain(change.error)}</Callout>}
        <div className="flex justify-end gap-2">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant={variant} busy={change.isPending}>
            {verb}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
