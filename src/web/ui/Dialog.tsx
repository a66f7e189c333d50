import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { type ReactNode, useRef, useState } from 'react';
import { Button } from './Button.tsx';
import { isComposing } from './keys.ts';

interface DialogProps {
  title: string;
  description: string;
  /** Places the dialog at the side and barely dims the page, so that the page stays readable. */
  atSide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/**
 * Hangs from the top, so that what is added below never moves a button. The focus starts on the element
 * with `data-autofocus`, else on the dialog itself: never on a button that one key would press.
 */
export function Dialog({ title, description, atSide, onClose, children }: DialogProps): ReactNode {
  const content = useRef<HTMLDivElement>(null);
  const [opener] = useState(document.activeElement);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay
          className={`fixed inset-0 z-40 overflow-y-auto bg-black/45 p-3 ${atSide ? 'md:bg-black/5 md:pt-32' : 'md:pt-[10vh]'}`}
        >
          <Primitive.Content
            ref={content}
            className={`relative mx-auto w-full max-w-xl rounded-xl border bg-raised p-5 shadow-overlay outline-none motion-safe:animate-appear ${atSide ? 'md:mr-0 md:max-w-[clamp(22rem,27vw,28rem)]' : ''}`}
            onOpenAutoFocus={(event) => {
              event.preventDefault();
              (content.current?.querySelector<HTMLElement>('[data-autofocus]') ?? content.current)?.focus();
            }}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              if (opener instanceof HTMLElement) opener.focus();
            }}
            onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
            // Ignore outside clicks: a double click on the opening button would close the dialog.
            onPointerDownOutside={(event) => event.preventDefault()}
          >
            <Primitive.Title className="pr-9 text-base font-semibold tracking-tight wrap-anywhere">
              {title}
            </Primitive.Title>
            <Primitive.Description className="mt-1 mb-4 pr-6 text-muted">{description}</Primitive.Description>
            {children}
            <Button variant="quiet" size="icon" aria-label="Close" className="absolute top-3 right-3" onClick={onClose}>
              <X />
            </Button>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
