import { SearchX, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { buttonClass } from '../ui/Button.tsx';
import { Screen } from '../ui/Screen.tsx';
import { Page } from './Page.tsx';

const back = (
  <Link href="/" className={buttonClass()}>
    Go to the inbox
  </Link>
);

export function DeletedPlanPage({ detail }: { detail: string }): ReactNode {
  return (
    <Page title="Deleted">
      <Screen icon={Trash2} title="This plan was deleted" action={back}>
        {detail.replace(' Stop work on it.', '')} Its steps and its record are gone for good.
      </Screen>
    </Page>
  );
}

export function NotFoundPage({ what }: { what: string }): ReactNode {
  return (
    <Page title="Not found">
      <Screen icon={SearchX} title={`No such ${what}`} action={back}>
        The address may be cut short, or it may belong to another Planhold server.
      </Screen>
    </Page>
  );
}
