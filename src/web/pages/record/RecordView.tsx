// Shows a run's record in the app, on a share link and in an exported file. It makes no server calls.
import './record.css';
import { Presentation as PresentIcon } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useMemo } from 'react';
import { flushSync } from 'react-dom';
import { statusOf } from '../../../plan/model/status.ts';
import { answersOf } from '../../../plan/record/answers.ts';
import type { Recording } from '../../../plan/record/recording.ts';
import { auditSections, reportOf } from '../../../plan/record/report.ts';
import { type Moment, trackOf } from '../../../plan/record/track.ts';
import { AllRevisionsGraph } from '../../graph/scene/useScene.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { PlanStatusBadge } from '../../ui/PlanStatus.tsx';
import { Title } from '../../ui/Title.tsx';
import { useNow } from '../../ui/time.tsx';
import { Answers } from './Answers.tsx';
import { allRevisionsGraphOf } from './all-revisions.ts';
import { type Export, ExportMenu } from './ExportMenu.tsx';
import { useTroubles } from './jumps.tsx';
import { type MaskedCopy, type MaskedSource, useFreshCopy, useIsPrinting, useTitleOf } from './masked-copy.ts';
import { AwaitedCopy } from './presentation/AwaitedCopy.tsx';
import { enterFullScreen, Presentation } from './presentation/Presentation.tsx';
import { Replay } from './Replay.tsx';
import { RunLog } from './RunLog.tsx';
import { Sections } from './Sections.tsx';
import { TimelineView } from './TimelineView.tsx';
import { usePlayer } from './usePlayer.ts';
import { useRecordAddress } from './useRecordAddress.ts';

const VIEWS = { replay: 'Replay', timeline: 'Timeline', audit: 'Approved vs actual', report: 'Report' };

interface RecordViewProps {
  /** It may grow in place from one render to the next. */
  recording: Recording;
  masked?: number;
  /** Given if `recording` is not masked. What is presented, printed or saved then comes from here. */
  source?: MaskedSource;
  exports?: Export[];
  actions?: ReactNode;
  /** Shown under the report's notes. */
  noteForm?: ReactNode;
  /** For a file: when it was made. An open wait counts up to then, and the page opens on the report. */
  madeAt?: number;
  /** The page's address, for links in the Markdown report. */
  url?: string;
}

export function RecordView({
  recording: given,
  source,
  masked = 0,
  exports = [],
  actions,
  noteForm,
  madeAt,
  url,
}: RecordViewProps): ReactNode {
  const [address, go] = useRecordAddress();
  const presenting = address.view === 'present';
  const isPrinting = useIsPrinting();
  const own: MaskedCopy = { recording: given, masked };
  const fresh = useFreshCopy(source, address.view !== undefined && address.view !== 'replay');
  const copy = source ? fresh : own;
  const recording = isPrinting && copy ? copy.recording : given;
  useTitleOf(isPrinting || presenting ? fresh : undefined);
  const { last, run } = recording;
  const track = trackOf(recording);
  const troubles = useTroubles(recording);
  const isTranscript = last.imported?.isTranscript;
  const views = isTranscript ? { calls: 'Calls', ...VIEWS } : VIEWS;
  const overview = madeAt ? 'report' : isTranscript ? 'calls' : 'replay';
  const firstView = address.at || address.call || address.step ? 'replay' : overview;
  const view = Object.keys(views).find((name) => name === address.view) ?? firstView;
  const end = track.stops.length;
  const asked = { seq: Math.floor(Number(address.at)), call: Number(address.call) };
  const at = asked.seq >= 1 || asked.call >= 1 ? track.positionOf(asked) : end;
  const move = (position: number): void => {
    const { seq, call } = track.stop(position);
    // At the end of a running plan, the page follows what comes next.
    const isFollowing = position === end && !last.outcome && !last.imported && !madeAt;
    go(isFollowing ? { at: undefined, call: undefined } : { at: String(seq), call: call?.toString() });
  };
  // Only the views that show a length of time follow the clock, and only while the plan is open.
  const isClockShown = !madeAt && !last.outcome && !last.imported && (view === 'timeline' || view === 'report');
  const tick = useNow((time) => (isClockShown ? time : 0));
  const now = useMemo(() => madeAt ?? Date.now(), [madeAt, tick, last]);
  const player = usePlayer(recording, at, move);
  const wholeRun = useMemo(() => allRevisionsGraphOf(recording), [recording, last.revision]);
  const sections = useMemo(
    () => (view === 'report' ? reportOf(recording, now) : view === 'audit' ? auditSections(recording) : null),
    [recording, last, run, view, now],
  );
  const answers = useMemo(
    () => (view === 'report' || view === 'calls' ? answersOf(recording, now) : null),
    [recording, last, run, view, now],
  );
  const show = (moment: Partial<Moment>): void => {
    player.seek(track.positionOf(moment));
    go({ view: undefined });
  };
  const present = (): void => {
    enterFullScreen();
    player.seek(at);
    go({ view: 'present' });
  };
  const readCopy = async (): Promise<MaskedCopy> => source?.read() ?? own;
  const printReport = async (): Promise<void> => {
    flushSync(() => go({ view: 'report' }));
    await readCopy();
    // After the menu has closed.
    setTimeout(print);
  };

  if (presenting) {
    const close = (): void => go({ view: undefined, scene: undefined, play: undefined });
    if (!copy) return <AwaitedCopy error={source?.error} onClose={close} />;
    return (
      <Presentation
        recording={copy.recording}
        scene={Math.floor(Number(address.scene)) || 1}
        plays={address.play !== undefined}
        onScene={(scene) => go({ scene: String(scene) })}
        onClose={close}
      />
    );
  }
  const state = view === 'replay' ? recording.at(track.stop(at).seq) : last;
  return (
    <Tabs.Root
      data-unmasked={!copy || undefined}
      value={view}
      onValueChange={(name) => go({ view: name })}
      className="record flex min-h-0 flex-1 flex-col"
    >
      <div className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-2 border-b bg-surface px-3 py-2.5 md:px-4 print:px-0">
        <div className="flex min-w-0 flex-1 items-center gap-2.5 max-md:basis-60">
          <h1
            dir="auto"
            className="line-clamp-2 text-[1.0625rem]/6 font-semibold tracking-tight wrap-anywhere md:line-clamp-1 print:line-clamp-none print:text-xl"
          >
            <Title text={state.content.fields.title} />
          </h1>
          {!isTranscript && <PlanStatusBadge status={statusOf(state)} />}
          {last.imported && <Badge>Imported</Badge>}
        </div>
        <Tabs.List
          aria-label="View"
          className="flex rounded-lg bg-sunken p-0.5 max-md:order-last max-md:basis-full print:hidden"
        >
          {Object.entries(views).map(([name, label]) => (
            <Tabs.Trigger
              key={name}
              value={name}
              className="h-7 grow rounded-md px-2.5 font-medium whitespace-nowrap text-muted hover:text-ink aria-selected:bg-surface aria-selected:text-ink aria-selected:shadow-control max-md:h-8 max-md:px-1.5"
            >
              {label}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <div className="flex gap-2 print:hidden">
          <Button onClick={present}>
            <PresentIcon />
            <span className="max-lg:sr-only">Present</span>
          </Button>
          <ExportMenu
            plan={last.id}
            readCopy={readCopy}
            at={state.seq}
            report={{ url, now: madeAt }}
            fromServer={exports}
            onPrint={printReport}
          />
          {actions}
        </div>
      </div>
      <Tabs.Content
        key={view}
        value={view}
        className={`relative flex min-h-0 flex-1 flex-col -outline-offset-2 print:block print:overflow-visible ${view === 'replay' || view === 'calls' ? '' : 'overflow-y-auto'}`}
      >
        {view === 'replay' && (
          <AllRevisionsGraph value={wholeRun}>
            <Replay
              recording={recording}
              player={player}
              troubles={troubles}
              step={address.step}
              select={(uid) => go({ step: uid ?? undefined })}
            />
          </AllRevisionsGraph>
        )}
        {view === 'calls' && answers && (
          <div className="flex min-h-0 flex-1 bg-surface max-md:flex-col">
            <aside
              aria-label="The run"
              className="shrink-0 overflow-y-auto p-4 max-md:hidden md:w-[clamp(20rem,40vw,40rem)] md:border-r"
            >
              <Answers answers={answers} onSeek={show} />
            </aside>
            <div className="flex min-h-0 min-w-0 flex-1 flex-col">
              <RunLog recording={recording} position={end} onSeek={show} />
            </div>
          </div>
        )}
        {view === 'timeline' && <TimelineView {...{ recording, now, troubles }} onSeek={show} />}
        {sections && (
          <article className="mx-auto w-full max-w-5xl space-y-8 bg-surface p-4 md:my-6 md:rounded-xl md:border md:p-8 print:m-0 print:space-y-6 print:border-0 print:px-0 print:py-4">
            {answers && <Answers answers={answers} onSeek={show} />}
            <Sections sections={sections} onSeek={show} />
            {view === 'report' && noteForm}
          </article>
        )}
      </Tabs.Content>
    </Tabs.Root>
  );
}
