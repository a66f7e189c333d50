import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Page } from '../../frame/Page.tsx';
import { useSession } from '../../session/session.ts';
import { Screen } from '../../ui/Screen.tsx';
import { Channels } from './Channels.tsx';
import { People, Tokens } from './Members.tsx';
import { OldPlans } from './OldPlans.tsx';
import { PolicySettings } from './Policies.tsx';

export function SettingsPage(): ReactNode {
  const isAdmin = useSession(({ session }) => session?.actor.role === 'admin');
  return (
    <Page title="Settings" trail="Settings">
      <div className="flex flex-1 flex-col overflow-y-auto md:[scrollbar-gutter:stable]">
        <div className="mx-auto w-full max-w-3xl space-y-9 px-3 pt-6 pb-16 md:px-6 md:pt-10">
          <h1 className="px-1 text-xl font-semibold tracking-tight">Settings</h1>
          {isAdmin ? (
            <>
              <People />
              <Tokens />
              <PolicySettings />
              <Channels />
              <OldPlans />
            </>
          ) : (
            <Screen icon={Lock} title="Settings are for admins">
              Ask one to make the change. On the server's machine, <code>planhold login</code> signs in as an admin.
            </Screen>
          )}
        </div>
      </div>
    </Page>
  );
}
