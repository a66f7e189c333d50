import { Bell, Check, CircleUser, LogOut, Monitor, Moon, Settings, Sun } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { signOut, useSession } from '../session/session.ts';
import { Button } from '../ui/Button.tsx';
import { MENU_ITEM_CLASS, Menu, MenuItem } from '../ui/Menu.tsx';
import { toggleNotifications, useNotificationSetting } from './notifications.ts';
import { chooseTheme, useTheme } from './theme.ts';

const THEMES = [
  { value: 'system', label: 'System theme', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
];

export function AccountMenu(): ReactNode {
  const actor = useSession(({ session }) => session?.actor);
  const theme = useTheme();
  const [, navigate] = useLocation();
  const notifications = useNotificationSetting();
  return (
    <Menu
      trigger={
        <Button variant="quiet" size="icon" aria-label="Account and theme">
          <CircleUser className="size-4.5" />
        </Button>
      }
    >
      <DropdownMenu.Label className="px-2 py-1.5">
        <span className="block max-w-56 truncate font-medium">{actor?.name}</span>
        <span className="text-xs text-muted">Signed in with the {actor?.role} role</span>
      </DropdownMenu.Label>
      <DropdownMenu.RadioGroup value={theme} onValueChange={chooseTheme} className="my-1 border-y py-1">
        {THEMES.map(({ value, label, icon: Icon }) => (
          <DropdownMenu.RadioItem key={value} value={value} className={MENU_ITEM_CLASS}>
            <Icon className="text-muted" />
            {label}
            <DropdownMenu.ItemIndicator className="ml-auto">
              <Check />
            </DropdownMenu.ItemIndicator>
          </DropdownMenu.RadioItem>
        ))}
      </DropdownMenu.RadioGroup>
      {actor?.role === 'admin' && (
        <MenuItem icon={Settings} onSelect={() => navigate('/settings')}>
          Settings
        </MenuItem>
      )}
      <DropdownMenu.CheckboxItem
        className={`${MENU_ITEM_CLASS} data-disabled:cursor-default data-disabled:text-muted`}
        checked={notifications === 'on'}
        disabled={notifications === 'blocked'}
        onCheckedChange={toggleNotifications}
      >
        <Bell className="text-muted" />
        {notifications === 'blocked' ? 'This browser blocks notifications' : 'Notify me when something waits'}
        <DropdownMenu.ItemIndicator className="ml-auto">
          <Check />
        </DropdownMenu.ItemIndicator>
      </DropdownMenu.CheckboxItem>
      <MenuItem icon={LogOut} onSelect={signOut}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
