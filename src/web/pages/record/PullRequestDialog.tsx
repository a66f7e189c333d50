import { Check, Copy } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { CONTROL_CLASS } from '../../ui/Field.tsx';

export function PullRequestDialog({ text, onClose }: { text: string; onClose: () => void }): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const [isCopied, setCopied] = useState(false);
  const copy = (): void => {
    // Plain HTTP has no clipboard, so select the text for the person to copy.
    field.current?.select();
    navigator.clipboard?.writeText(text).then(
      () => setCopied(true),
      () => undefined,
    );
  };
  return (
    <Dialog
      title="For a pull request"
      description="Markdown for its description. Likely secrets are masked."
      onClose={onClose}
    >
      <textarea
        ref={field}
        readOnly
        aria-label="Markdown"
        rows={16}
        value={text}
        className={`${CONTROL_CLASS} py-2 font-mono text-xs/5`}
      />
      <div className="mt-3 flex justify-end">
        <Button variant="primary" onClick={copy}>
          {isCopied ? <Check /> : <Copy />}
          {isCopied ? 'Copied' : 'Copy'}
        </Button>
      </div>
    </Dialog>
  );
}
