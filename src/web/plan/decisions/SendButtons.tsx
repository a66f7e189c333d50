import type { ReactNode } from 'react';
import { Button, type ButtonVariant } from '../../ui/Button.tsx';

interface SendButtonsProps {
  label: string;
  variant: ButtonVariant | undefined;
  busy: boolean;
  blocked: boolean;
  onBack: () => void;
}

/** The buttons at the bottom of a decision dialog. */
export function SendButtons({ label, variant, busy, blocked, onBack }: SendButtonsProps): ReactNode {
  return (
    <div className="flex justify-end gap-2">
      <Button size="large" onClick={onBack}>
        Back
      </Button>
      <Button
        type="submit"
        size="large"
        variant={variant}
        busy={busy}
        disabled={blocked}
        // A double click that opened the dialog must not also send it.
        onClick={(event) => event.detail > 1 && event.preventDefault()}
      >
        {label}
      </Button>
    </div>
  );
}
