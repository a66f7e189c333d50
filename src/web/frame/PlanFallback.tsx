import type { ReactNode } from 'react';
import { PlanholdError } from '../../client/index.ts';
import { FailureScreen } from '../ui/CrashGuard.tsx';
import { Loading } from '../ui/Screen.tsx';
import { DeletedPlanPage, NotFoundPage } from './NotFoundPage.tsx';
import { Page } from './Page.tsx';

/** Shown while a plan loads, or when it cannot be loaded. */
export function PlanFallback({ error }: { error: unknown }): ReactNode {
  if (error instanceof PlanholdError && error.status === 404) return <NotFoundPage what="plan" />;
  if (error instanceof PlanholdError && error.status === 410) return <DeletedPlanPage detail={error.message} />;
  return (
    <Page trail="Plan">
      {error ? (
        <FailureScreen title="The plan could not be loaded" error={error} />
      ) : (
        <Loading label="Loading the plan" />
      )}
    </Page>
  );
}
