import { useMutation } from '@tanstack/react-query';
import { Activity, ArrowLeft, FileDiff, FileJson, Globe, Link2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { Recording } from '../../../plan/record/recording.ts';
import { Page } from '../../frame/Page.tsx';
import { PlanFallback } from '../../frame/PlanFallback.tsx';
import { useLivePlan } from '../../live/plan-feed.ts';
import { planPagePath } from '../../session/address.ts';
import { callServer, useMayDecide } from '../../session/session.ts';
import { useDraft } from '../../session/useDraft.ts';
import { Button, buttonClass } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { TextArea } from '../../ui/Field.tsx';
import { callRecords } from './call-records.ts';
import type { Export } from './ExportMenu.tsx';
import { GuestPreview } from './GuestPreview.tsx';
import { RecordView } from './RecordView.tsx';
import { ShareDialog } from './ShareDialog.tsx';
import { useMaskedSource } from './useMaskedSource.ts';
import { useRecordedRun } from './useRecordedRun.ts';

function NoteForm({ plan }: { plan: string }): ReactNode {
  const [text, setText] = useDraft(`note:${plan}`);
  const add = useMutation({
    mutationFn: () => callRecords((client) => client.note(plan, text)),
    onSuccess: () => setText(''),
  });
  return (
    <div className="space-y-2 print:hidden">
      <TextArea
        label="Add a note"
        hint="It stays on record. The agent is not told."
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      {add.error && <Callout tone="danger">{explain(add.error)}</Callout>}
      <Button disabled={text.trim() === ''} busy={add.isPending} onClick={() => add.mutate()}>
        Add note
      </Button>
    </div>
  );
}

export function RecordPage({ id }: { id: string }): ReactNode {
  const { plan, error } = useLivePlan(id);
  const [recording] = useState(() => new Recording());
  const [sharing, setSharing] = useState(false);
  const mayDecide = useMayDecide();
  // Without a hook there is no live run, and only `planhold run` records calls.
  const version = `${plan?.presence.run?.version} ${plan?.state.seq}`;
  const run = useRecordedRun(id, recording, version);
  // The dialog may have hidden more.
  const source = useMaskedSource(id, `${version} ${sharing}`);
  if (new URLSearchParams(location.search).get('as') === 'guest') return <GuestPreview source={source} />;
  if (!plan || !run.isLoaded) return <PlanFallback error={error ?? run.error ?? undefined} />;
  recording.add(plan.events.slice(recording.events.length));

  const { project, agent, content, imported } = plan.state;
  const exported = (format: string, code?: boolean) => (): Promise<string> =>
    callServer((client) => client.export(id, format, { code }));
  const exports: Export[] = [
    { label: 'One HTML file', icon: Globe, ending: '.html', make: exported('html') },
    ...(mayDecide && recording.run.calls.some(({ files, error }) => files || error)
      ? [{ label: 'HTML with patches and outputs', icon: FileDiff, ending: '.html', make: exported('html', true) }]
      : []),
    { label: 'OpenTelemetry trace', icon: Activity, ending: '.otlp.json', make: exported('otlp') },
    ...(mayDecide
      ? [{ label: 'Events, unmasked', icon: FileJson, ending: '.events.json', make: exported('events') }]
      : []),
  ];
  const actions = (
    <>
      {mayDecide && (
        <Button onClick={() => setSharing(true)}>
          <Link2 />
          <span className="max-lg:sr-only">Share</span>
        </Button>
      )}
      {!imported && (
        <Link href={planPagePath(id)} className={buttonClass()}>
          <ArrowLeft />
          Plan
        </Link>
      )}
    </>
  );
  return (
    <Page title={content.fields.title} trail={[project, agent, 'Record'].filter(Boolean).join(' · ')}>
      <RecordView
        {...{ recording, source, exports, actions }}
        url={location.origin + location.pathname}
        noteForm={mayDecide && !imported && <NoteForm plan={id} />}
      />
      {sharing && <ShareDialog plan={id} onClose={() => setSharing(false)} />}
    </Page>
  );
}
