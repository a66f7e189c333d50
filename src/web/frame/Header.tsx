import { Command, History, Inbox, Monitor, Moon, Sun, WifiOff } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link, useLocation } from 'wouter';
import { CommandLayer } from '../commands/CommandLayer.tsx';
import { openPalette } from '../commands/overlay.ts';
import { useCommands } from '../commands/registry.ts';
import { useSection } from '../live/sections.ts';
import { useConnection } from '../live/stream.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button, buttonClass } from '../ui/Button.tsx';
import { AccountMenu } from './AccountMenu.tsx';
import { useNotifications } from './notifications.ts';
import { chooseTheme } from './theme.ts';

/** Shows the number of waiting plans in the tab's title and, if `asBadge`, on the page. */
export function WaitingCount({ title, asBadge }: { title: string | undefined; asBadge: boolean }): ReactNode {
  const { plans = [], hasMore } = useSection('waiting');
  const waiting = plans.length > 0 ? `${plans.length}${hasMore ? '+' : ''}` : '';
  useEffect(() => {
    document.title = `${waiting && `(${waiting}) `}${title ? `${title} · ` : ''}Planhold`;
  }, [waiting, title]);
  if (!asBadge || !waiting) return null;
  return (
    <Badge tone="caution">
      {waiting}
      <span className="sr-only"> waiting</span>
    </Badge>
  );
}

export function HeaderTools(): ReactNode {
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

  return (
    <>
      <div role="status" className="flex">
        {offline && (
          <Badge tone="danger">
            <WifiOff />
            Offline, reconnecting…
          </Badge>
        )}
      </div>
      <Link href="/history" aria-label="History" title="History and insights" className={buttonClass('quiet', 'icon')}>
        <History />
      </Link>
      <Button variant="quiet" size="icon" aria-label="Command palette" title="Command palette" onClick={openPalette}>
        <Command />
      </Button>
      <AccountMenu />
      <CommandLayer />
    </>
  );
}
