import type { ReactNode } from 'react';
import { Dialog } from '../ui/Dialog.tsx';
import { KeyCaps } from './KeyCaps.tsx';
import { COMMAND_GROUPS, declaredCommands, shortcutsOf } from './registry.ts';

export function ShortcutSheet({ onClose }: { onClose: () => void }): ReactNode {
  const commands = declaredCommands().filter(({ shortcut }) => shortcut);
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="They rest while you type. A decision's key only opens its dialog."
      onClose={onClose}
    >
      <div className="gap-x-8 md:columns-2">
        {COMMAND_GROUPS.map((group) => {
          const members = commands.filter((command) => command.group === group);
          if (members.length === 0) return null;
          return (
            <section key={group} className="break-inside-avoid pb-4">
              <h3 className="mb-1 text-xs font-medium text-muted">{group}</h3>
              <dl>
                {members.map((command) => (
                  <div key={command.label} className="flex min-h-7 items-center justify-between gap-3">
                    <dt>{command.label}</dt>
                    <dd className="flex gap-1.5">
                      {shortcutsOf(command).map((shortcut) => (
                        <KeyCaps key={shortcut} shortcut={shortcut} />
                      ))}
                    </dd>
                  </div>
                ))}
              </dl>
            </section>
          );
        })}
      </div>
    </Dialog>
  );
}
