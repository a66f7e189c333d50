import { Check, Copy } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { CONTROL_CLASS } from '../ui/Field.tsx';

interface SecretDialogProps {
  title: string;
  description: string;
  secret: string;
  onClose: () => void;
}

export function SecretDialog({ secret, ...dialog }: SecretDialogProps): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = (): void => {
    // Over plain HTTP there is no clipboard, and the selection is what is left.
    field.current?.select();
    navigator.clipboard?.writeText(secret).then(
      () => setCopied(true),
      () => undefined,
    );
  };
  return (
    <Dialog {...dialog}>
      <div className="flex gap-2">
        <input
          ref={field}
          readOnly
          aria-label={dialog.title}
          value={secret}
          className={`${CONTROL_CLASS} h-9 font-mono`}
        />
        <Button size="large" variant="primary" onClick={copy}>
          {copied ? <Check /> : <Copy />}
          {copied ? 'Copied' : 'Copy'}
        </Button>
      </div>
    </Dialog>
  );
}
