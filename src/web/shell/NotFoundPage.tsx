import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { buttonClass } from '../ui/Button.tsx';
import { Screen } from '../ui/Screen.tsx';
import { Page } from './Page.tsx';

export function NotFoundPage({ what }: { what: string }): ReactNode {
  const back = (
    <Link href="/" className={buttonClass()}>
      Go to the inbox
    </Link>
  );
  return (
    <Page title="Not found">
      <Screen icon={SearchX} title={`No such ${what}`} action={back}>
        The address may be cut short, or it may belong to another Planhold server.
      </Screen>
    </Page>
  );
}
