import { Check, Copy } from 'lucide-react';
import { type ComponentProps, type ReactNode, useRef, useState } from 'react';
import { Button } from './Button.tsx';
import { CONTROL_CLASS } from './Field.tsx';

/** A text to be taken elsewhere, such as a link or a token. */
export function CopyField(input: ComponentProps<'input'> & { value: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = (): void => {
    // Over plain HTTP there is no clipboard, and the selection is what is left.
    field.current?.select();
    navigator.clipboard?.writeText(input.value).then(
      () => setCopied(true),
      () => undefined,
    );
  };
  return (
    <div className="flex gap-2">
      <input
        ref={field}
        readOnly
        onFocus={(event) => event.target.select()}
        className={`${CONTROL_CLASS} h-9 font-mono`}
        {...input}
      />
      <Button size="large" variant="primary" onClick={copy}>
        {copied ? <Check /> : <Copy />}
        {copied ? 'Copied' : 'Copy'}
      </Button>
    </div>
  );
}
