import type { ReactNode } from 'react';
import { CopyField } from '../../ui/CopyField.tsx';
import { Dialog } from '../../ui/Dialog.tsx';

interface SecretDialogProps {
  title: string;
  description: string;
  secret: string;
  onClose: () => void;
}

export function SecretDialog({ secret, ...dialog }: SecretDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <CopyField aria-label={dialog.title} value={secret} />
    </Dialog>
  );
}
