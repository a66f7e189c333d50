// Shows a run's record in the app, on a share link and in an exported file. It makes no server calls.
import './record.css';
import { Presentation as PresentIcon } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useMemo } from 'react';
import { flushSync } from 'react-dom';
import { statusOf } from '../../../plan/model/status.ts';
import type { Recording } from '../../../plan/record/recording.ts';
import { auditSections, reportOf } from '../../../plan/record/report.ts';
import { AllRevisionsGraph } from '../../graph/scene/useScene.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { PlanStatusBadge } from '../../ui/PlanStatus.tsx';
import { allRevisionsGraphOf } from './all-revisions.ts';
import { type Export, ExportMenu } from './ExportMenu.tsx';
import { enterFullScreen, Presentation } from './Presentation.tsx';
import { Replay } from './Replay.tsx';
import { Sections } from './Sections.tsx';
import { TimelineView } from './TimelineView.tsx';
import { useNewest, usePlayer } from './usePlayer.ts';
import { useRecordAddress } from './useRecordAddress.ts';

const VIEWS = { replay: 'Replay', timeline: 'Timeline', audit: 'Approved vs actual', report: 'Report' };

interface RecordViewProps {
  /** It may grow in place from one render to the next. */
  recording: Recording;
  masked?: number;
  exports?: Export[];
  actions?: ReactNode;
  /** Shown under the report's notes. */
  noteForm?: ReactNode;
  /** The view of the agent's calls, which only the server has. */
  calls?: ReactNode;
}

export function RecordView({
  recording,
  masked = 0,
  exports = [],
  actions,
  noteForm,
  calls,
}: RecordViewProps): ReactNode {
  const { last } = recording;
  const [address, go] = useRecordAddress();
  const presenting = address.view === 'present';
  const views = calls ? { calls: 'Calls', ...VIEWS } : VIEWS;
  const isTranscript = last.imported?.isTranscript;
  const firstView = calls && isTranscript && !address.at && !address.step ? 'calls' : 'replay';
  const view = Object.keys(views).find((name) => name === address.view) ?? firstView;
  const asked = Math.floor(Number(address.at));
  const newest = useNewest(last.seq, presenting && !address.at);
  const at = asked >= 1 ? Math.min(asked, last.seq) : newest;
  // At the last event of a running plan, the page follows new events.
  const move = (seq: number): void => go({ at: seq === last.seq && !last.outcome ? undefined : String(seq) });
  const player = usePlayer(recording, at, presenting ? 'present' : 'replay', move);
  const wholeRun = useMemo(() => allRevisionsGraphOf(recording), [recording, last.revision]);
  const sections = useMemo(
    () => (view === 'report' ? reportOf(recording) : view === 'audit' ? auditSections(recording) : null),
    [recording, last, view],
  );
  const show = (seq: number): void => {
    player.seek(seq);
    go({ view: isTranscript ? 'replay' : undefined });
  };
  const present = (): void => {
    enterFullScreen();
    go({ view: 'present', ...(at === last.seq && last.outcome && { at: '1' }) });
  };
  const printReport = (): void => {
    flushSync(() => go({ view: 'report' }));
    // After the menu has closed.
    setTimeout(print);
  };

  if (presenting) {
    return (
      <AllRevisionsGraph value={wholeRun}>
        <Presentation recording={recording} player={player} onClose={() => go({ view: undefined })} />
      </AllRevisionsGraph>
    );
  }
  const state = view === 'replay' ? recording.at(at) : last;
  return (
    <Tabs.Root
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
            {state.content.fields.title}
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
          <ExportMenu recording={recording} at={state.seq} masked={masked} fromServer={exports} onPrint={printReport} />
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
              step={address.step}
              select={(uid) => go({ step: uid ?? undefined })}
            />
          </AllRevisionsGraph>
        )}
        {view === 'calls' && calls}
        {view === 'timeline' && <TimelineView recording={recording} onSeek={show} />}
        {sections && (
          <article className="mx-auto w-full max-w-4xl space-y-8 bg-surface p-4 md:my-6 md:rounded-xl md:border md:p-10 print:m-0 print:space-y-6 print:border-0 print:px-0 print:py-4">
            <Sections sections={sections} onSeek={show} />
            {view === 'report' && noteForm}
          </article>
        )}
      </Tabs.Content>
    </Tabs.Root>
  );
}
