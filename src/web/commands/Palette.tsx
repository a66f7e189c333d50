import { Command as List } from 'cmdk';
import { Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useRef, useState } from 'react';
import { isComposing } from '../ui/keys.ts';
import { KeyCaps } from './KeyCaps.tsx';
import { openPalette } from './overlay.ts';
import {
  COMMAND_GROUPS,
  commandsMadeFor,
  declaredCommands,
  isRunnable,
  shortcutsOf,
  type UiCommand,
} from './registry.ts';

function commandsFor(typed: string): UiCommand[] {
  const words = typed.toLowerCase().split(/\s+/);
  const fits = ({ label, keywords = '' }: UiCommand): boolean =>
    words.every((word) => `${label} ${keywords}`.toLowerCase().includes(word));
  const declared = declaredCommands().filter((command) => command.run !== openPalette && fits(command));
  return [...declared, ...commandsMadeFor(typed.trim())].filter(isRunnable);
}

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState('');
  const [opener] = useState(document.activeElement);
  const chosen = useRef<UiCommand>(null);
  const commands = commandsFor(typed);
  // Enter takes the first row, so an exact match leads.
  const leading = commands.find(({ isExact }) => isExact)?.group;
  const groups = COMMAND_GROUPS.filter((group) => commands.some((command) => command.group === group)).sort(
    (a, b) => Number(b === leading) - Number(a === leading),
  );

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-black/25 p-3 md:pt-[14vh]">
          <Dialog.Content
            aria-describedby={undefined}
            className="mx-auto w-full max-w-xl overflow-hidden rounded-xl border bg-raised shadow-overlay outline-none motion-safe:animate-appear"
            onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              // Restore the focus first, because the command may move it.
              if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
              chosen.current?.run?.();
            }}
          >
            <Dialog.Title className="sr-only">Command palette</Dialog.Title>
            <List label="Command" shouldFilter={false} loop vimBindings={false}>
              <div className="flex items-center gap-2.5 border-b px-4">
                <Search className="text-muted" />
                <List.Input
                  dir="auto"
                  value={typed}
                  onValueChange={setTyped}
                  placeholder="Type a command, or search…"
                  className="h-12 min-w-0 flex-1 text-[0.9375rem] outline-none placeholder:text-muted max-md:text-base"
                />
              </div>
              <List.List label="Commands" className="max-h-[min(24rem,60dvh)] scroll-py-1.5 overflow-y-auto px-1.5">
                {groups.map((group) => (
                  <List.Group
                    key={group}
                    className="last:pb-1.5"
                    heading={<span className="block px-2.5 pt-2.5 pb-1 text-xs font-medium text-muted">{group}</span>}
                  >
                    {commands
                      .filter((command) => command.group === group)
                      .map((command) => (
                        <Row
                          key={command.label}
                          command={command}
                          onChoose={() => {
                            chosen.current = command;
                            onClose();
                          }}
                        />
                      ))}
                  </List.Group>
                ))}
              </List.List>
              <p role="status" className="py-8 text-center text-muted empty:p-0">
                {commands.length === 0 && 'Nothing matches.'}
              </p>
            </List>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Row({ command, onChoose }: { command: UiCommand; onChoose: () => void }): ReactNode {
  const { label, group, icon: Icon } = command;
  const [shortcut] = shortcutsOf(command);
  return (
    <List.Item
      value={`${group} ${label}`}
      onSelect={onChoose}
      className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-sunken max-md:h-11"
    >
      {Icon ? <Icon className="text-muted" /> : <span className="size-4 shrink-0" />}
      <span className="flex-1 truncate">{label}</span>
      {shortcut && (
        <span aria-hidden className="max-md:hidden">
          <KeyCaps shortcut={shortcut} />
        </span>
      )}
    </List.Item>
  );
}
