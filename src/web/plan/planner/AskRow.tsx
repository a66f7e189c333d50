import type { ReactNode } from 'react';
import type { PlannerStatus } from '../../../plan/api/planning.ts';
import { Button } from '../../ui/Button.tsx';
import type { Planning } from './usePlanning.ts';

interface AskRowProps {
  planning: Planning<unknown>;
  status: PlannerStatus | undefined;
  /** The dialog's own buttons. */
  children: ReactNode;
}

/** Says which provider gets the text, and offers Cancel during the request. */
export function AskRow({ planning, status, children }: AskRowProps): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-end gap-2">
      <p className="min-w-0 text-xs text-muted wrap-anywhere max-sm:w-full sm:flex-1">
        {status?.isSet && `Uses ${status.detail}`}
      </p>
      {planning.isRunning && (
        <Button size="large" onClick={planning.cancel}>
          Cancel
        </Button>
      )}
      {children}
    </div>
  );
}
