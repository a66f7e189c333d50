import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Logo } from '../ui/Logo.tsx';
import { HeaderTools, WaitingCount } from './Header.tsx';

interface PageProps {
  /** The browser tab's title. */
  title?: string;
  /** Where this page is, after the link to the inbox. */
  trail?: ReactNode;
  /** The first stop of the Tab key. */
  skipLink?: ReactNode;
  /** The page is about to be replaced, which would close a menu, so it offers none. */
  isPlaceholder?: boolean;
  children: ReactNode;
}

/** The frame of every signed-in page. */
export function Page({ title, trail, skipLink, isPlaceholder, children }: PageProps): ReactNode {
  return (
    <div className="flex h-dvh flex-col">
      <header className="flex h-11 shrink-0 items-center gap-2 border-b bg-surface pr-2 pl-2.5">
        {skipLink}
        <nav aria-label="Main" className="flex min-w-0 flex-1 items-center gap-1">
          <Link
            href="/"
            className="flex h-8 shrink-0 items-center gap-2 rounded-md px-1.5 font-semibold hover:bg-sunken"
          >
            <Logo className="size-5" />
            {trail ? 'Inbox' : 'Planhold'}
            <WaitingCount title={title} asBadge={Boolean(trail)} />
          </Link>
          {trail && (
            <>
              <ChevronRight className="size-3.5 text-muted" />
              <span className="truncate pl-1.5 text-muted">{trail}</span>
            </>
          )}
        </nav>
        {!isPlaceholder && <HeaderTools />}
      </header>
      <main className="flex min-h-0 flex-1 flex-col">{children}</main>
    </div>
  );
}
