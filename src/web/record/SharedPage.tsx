import { Unlink } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useLocationProperty } from 'wouter/use-browser-location';
import { PlanholdClient, PlanholdError, RecordsClient } from '../../client/index.ts';
import { Recording } from '../../plan/record/recording.ts';
import { SERVER_URL } from '../session/address.ts';
import { Loading, Screen } from '../ui/Screen.tsx';
import { GuestFrame } from './GuestFrame.tsx';
import { RecordView } from './RecordView.tsx';

/** The live stream tells of every plan, so a link asks instead. Each answer checks the link afresh. */
const ASK_EVERY_MS = 1000;

interface Feed {
  recording?: Recording;
  masked?: number;
  trouble?: 'offline' | 'ended';
}

function follow(secret: string, publish: (feed: Feed) => void): () => void {
  const client = new RecordsClient(new PlanholdClient({ url: SERVER_URL, token: secret.replace(/[^\w-]/g, '') }));
  const stopped = new AbortController();
  const recording = new Recording();
  let masked = 0;
  let wasOffline = false;

  async function ask(): Promise<void> {
    const shown = (): Feed => (recording.events.length > 0 ? { recording, masked } : {});
    try {
      const page = await client.shared(recording.events.length, stopped.signal);
      recording.add(page.events);
      masked += page.masked ?? 0;
      if (page.hasMore) return ask();
      if (page.events.length > 0 || wasOffline) publish(shown());
      wasOffline = false;
    } catch (error) {
      if (stopped.signal.aborted) return;
      if (error instanceof PlanholdError && error.status === 404) return publish({ trouble: 'ended' });
      wasOffline = true;
      publish({ ...shown(), trouble: 'offline' });
    }
    setTimeout(ask, ASK_EVERY_MS);
  }
  publish({});
  void ask();
  return () => stopped.abort();
}

export default function SharedPage(): ReactNode {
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
