import { ChevronRight, Command, History, Inbox, Monitor, Moon, Sun, WifiOff } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link, useLocation } from 'wouter';
import { CommandLayer, openPalette } from '../commands/CommandLayer.tsx';
import { useCommands } from '../commands/registry.ts';
import { useSection } from '../live/sections.ts';
import { useConnection } from '../live/stream.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button, buttonClass } from '../ui/Button.tsx';
import { Logo } from '../ui/Logo.tsx';
import { AccountMenu } from './AccountMenu.tsx';
import { useNotifications } from './notifications.ts';
import { chooseTheme } from './theme.ts';

interface PageProps {
  /** For the tab. */
  title?: string;
  /** Where this page is, after the link to the inbox. */
  trail?: ReactNode;
  children: ReactNode;
}

/** The frame of every signed-in page. */
export function Page({ title, trail, children }: PageProps): ReactNode {
  const { plans = [], hasMore } = useSection('waiting');
  const waiting = plans.length > 0 ? `${plans.length}${hasMore ? '+' : ''}` : '';
  const offline = useConnection() === 'offline';

  useNotifications();
  const [path, navigate] = useLocation();
  useCommands([
    {
      label: 'Go to the inbox',
      group: 'General',
      icon: Inbox,
      shortcut: 'Shift+I',
      available: path !== '/',
      run: () => navigate('/'),
    },
    { label: 'Light theme', group: 'General', icon: Sun, run: () => chooseTheme('light') },
    { label: 'Dark theme', group: 'General', icon: Moon, run: () => chooseTheme('dark') },
    { label: 'System theme', group: 'General', icon: Monitor, run: () => chooseTheme('system') },
  ]);

  useEffect(() => {
    document.title = `${waiting && `(${waiting}) `}${title ? `${title} · ` : ''}Planhold`;
  }, [waiting, title]);

  return (
    <div className="flex h-dvh flex-col">
      <header className="flex h-11 shrink-0 items-center gap-2 border-b bg-surface pr-2 pl-2.5">
        <nav aria-label="Main" className="flex min-w-0 flex-1 items-center gap-1">
          <Link
            href="/"
            className="flex h-8 shrink-0 items-center gap-2 rounded-md px-1.5 font-semibold hover:bg-sunken"
          >
            <Logo className="size-5" />
            {trail ? 'Inbox' : 'Planhold'}
            {trail && waiting && (
              <Badge tone="caution">
                {waiting}
                <span className="sr-only"> waiting</span>
              </Badge>
            )}
          </Link>
          {trail && (
            <>
              <ChevronRight className="size-3.5 text-muted" />
              <span className="truncate pl-1.5 text-muted">{trail}</span>
            </>
          )}
        </nav>
        <div role="status" className="flex">
          {offline && (
            <Badge tone="danger">
              <WifiOff />
              Offline, reconnecting…
            </Badge>
          )}
        </div>
        <Link
          href="/history"
          aria-label="History"
          title="History and insights"
          className={buttonClass('quiet', 'icon')}
        >
          <History />
        </Link>
        <Button variant="quiet" size="icon" aria-label="Command palette" title="Command palette" onClick={openPalette}>
          <Command />
        </Button>
        <AccountMenu />
      </header>
      <main className="flex min-h-0 flex-1 flex-col">{children}</main>
      <CommandLayer />
    </div>
  );
}
