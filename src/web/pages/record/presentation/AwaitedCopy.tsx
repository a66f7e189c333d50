import type { ReactNode } from 'react';
import { Button } from '../../../ui/Button.tsx';
import { Callout, explain } from '../../../ui/Callout.tsx';
import { Loading } from '../../../ui/Screen.tsx';

/** Covers the unmasked page until the masked run has come. */
export function AwaitedCopy({ error, onClose }: { error: Error | undefined; onClose: () => void }): ReactNode {
  return (
    <div className="fixed inset-0 z-20 flex flex-col items-center justify-center gap-4 bg-canvas p-4">
      {error ? (
        <>
          <Callout tone="danger">{explain(error)}</Callout>
          <Button onClick={onClose}>Back to the record</Button>
        </>
      ) : (
        <Loading label="Masking the run" />
      )}
    </div>
  );
}
