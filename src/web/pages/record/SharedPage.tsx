import { Unlink } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useLocationProperty } from 'wouter/use-browser-location';
import { PlanholdClient, PlanholdError, RecordsClient } from '../../../client/index.ts';
import { LIMITS } from '../../../plan/model/limits.ts';
import { SERVER_URL } from '../../session/address.ts';
import { Loading, Screen } from '../../ui/Screen.tsx';
import { GuestFrame } from './GuestFrame.tsx';
import { type MaskedCopy, MaskedReader } from './masked-copy.ts';
import { RecordView } from './RecordView.tsx';

/** The live stream covers all plans, so a share link uses long polling. The server checks the link on each answer. */
const PAUSE_MS = { afterNews: 100, afterNothing: 1000 };

interface Feed extends Partial<MaskedCopy> {
  trouble?: 'offline' | 'ended';
}

function follow(secret: string, publish: (feed: Feed) => void): () => void {
  const client = new RecordsClient(new PlanholdClient({ url: SERVER_URL, token: secret.replace(/[^\w-]/g, '') }));
  const reader = new MaskedReader();
  let asking = new AbortController();
  let wasOffline = false;

  async function ask(signal: AbortSignal): Promise<void> {
    const shown = (): Feed => (reader.copy.recording.events.length > 0 ? reader.copy : {});
    let wait = wasOffline || document.hidden ? 0 : LIMITS.waitSeconds;
    let pause = PAUSE_MS.afterNothing;
    try {
      const before = reader.copy.recording.events.length;
      const hasNews = await reader.catchUp(async ({ after, cursor, maskVersion }) => {
        const page = await client.shared(after, signal, wait, cursor, maskVersion);
        signal.throwIfAborted();
        wait = 0;
        return page;
      });
      if (hasNews || wasOffline) publish(shown());
      if (reader.copy.recording.events.length > before) pause = PAUSE_MS.afterNews;
      wasOffline = false;
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof PlanholdError && error.status === 404) return publish({ trouble: 'ended' });
      wasOffline = true;
      publish({ ...shown(), trouble: 'offline' });
    }
    if (!document.hidden) setTimeout(() => ask(signal), pause);
  }

  // Browsers allow six connections to a server, so a hidden tab polls once and keeps none open.
  function askAfresh(): void {
    asking.abort();
    asking = new AbortController();
    void ask(asking.signal);
  }

  publish({});
  askAfresh();
  document.addEventListener('visibilitychange', askAfresh);
  return () => {
    document.removeEventListener('visibilitychange', askAfresh);
    asking.abort();
  };
}

export function SharedPage(): ReactNode {
  const secret = useLocationProperty(() => location.hash.slice(1));
  const [{ recording, masked, trouble }, setFeed] = useState<Feed>({});
  useEffect(() => follow(secret, setFeed), [secret]);
  return (
    <GuestFrame
      title={recording?.last.content.fields.title}
      label={trouble === 'offline' ? 'Offline, reconnecting…' : 'Shared, read-only'}
      masked={masked}
    >
      {recording ? (
        <RecordView recording={recording} masked={masked} />
      ) : trouble === 'ended' ? (
        <Screen icon={Unlink} title="This link no longer works">
          It has expired or was revoked, or a part of it is missing. Ask its sender for a new one.
        </Screen>
      ) : (
        <Loading label="Loading the plan" />
      )}
    </GuestFrame>
  );
}
