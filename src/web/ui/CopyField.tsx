import { Check, Copy } from 'lucide-react';
import { type ComponentProps, type ReactNode, useRef, useState } from 'react';
import { Button } from './Button.tsx';
import { CONTROL_CLASS } from './Field.tsx';

/** A read-only field with a Copy button, for a link or a token. */
export function CopyField(input: ComponentProps<'input'> & { value: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = (): void => {
    // Plain HTTP has no clipboard, so select the text for the person to copy.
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
