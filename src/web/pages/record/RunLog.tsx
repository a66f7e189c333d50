// The observed run up to one position, newest last.
import { ChevronRight, Undo2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { RecordedCall } from '../../../plan/api/run-record.ts';
import type { PlanEvent } from '../../../plan/events/events.ts';
import { actionIn, markOf, narrate } from '../../../plan/record/narration.ts';
import type { Recording } from '../../../plan/record/recording.ts';
import { type LogRow, logRows } from '../../../plan/record/run-log.ts';
import { lengthText, timelineOf } from '../../../plan/record/timeline.ts';
import type { Moment } from '../../../plan/record/track.ts';
import { counted } from '../../../plan/text/wording.ts';
import { Counts } from '../../plan/changes/notes.tsx';
import { CallText } from '../../plan/run/CallRow.tsx';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Title } from '../../ui/Title.tsx';

const POSITIONS_AT_ONCE = 200;
const MOST_FILES = 8;
const MARK_LOOKS = { decision: 'text-caution', failure: 'text-danger', revision: 'text-accent' };

interface RunLogProps {
  recording: Recording;
  position: number;
  /** Marks the row at `position`. */
  isReplay?: boolean;
  onSeek: (moment: Partial<Moment>) => void;
}

function Call({ call, onSeek }: { call: RecordedCall } & Pick<RunLogProps, 'onSeek'>): ReactNode {
  const { files = [], outcome } = call;
  return (
    <div
      data-outcome={outcome}
      className={`rounded-md px-2 py-0.5 ${outcome === 'failed' ? 'my-1 bg-danger-soft' : ''}`}
    >
      <CallText call={call} onOpen={() => onSeek({ call: call.seq })} />
      {files.length > 0 && (
        <p className="mb-1 ml-6 flex flex-wrap gap-x-3 text-xs/5 text-muted">
          Checkpoint
          {files.slice(0, MOST_FILES).map((file) => (
            <span key={file.path}>
              {file.path !== call.summary && <bdi className="font-mono wrap-anywhere">{file.path} </bdi>}
              <Counts {...file} />
            </span>
          ))}
          {files.length > MOST_FILES && `and ${counted(files.length - MOST_FILES, 'more file')}`}
        </p>
      )}
    </div>
  );
}

function Reads({ calls, onSeek }: { calls: RecordedCall[] } & Pick<RunLogProps, 'onSeek'>): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        aria-expanded={isOpen}
        className="flex h-7 w-full items-center gap-2.5 rounded-md px-2 text-left text-xs text-muted hover:bg-sunken"
        onClick={() => setOpen(!isOpen)}
      >
        <ChevronRight className={`size-3.5 ${isOpen ? 'rotate-90' : ''}`} />
        <span className="shrink-0">{counted(calls.length, 'read')}</span>
        {!isOpen && (
          <span className="truncate font-mono">
            {[...new Set(calls.map(({ summary }) => summary))].slice(0, MOST_FILES).join(', ')}
          </span>
        )}
      </button>
      {isOpen && (
        <div className="pl-6">
          {calls.map((call) => (
            <Call key={call.seq} call={call} onSeek={onSeek} />
          ))}
        </div>
      )}
    </>
  );
}

function Told({ recording, event, waited }: { recording: Recording; event: PlanEvent; waited?: number }): ReactNode {
  const state = useMemo(() => recording.at(event.seq), [recording, event]);
  const { type, data } = event;
  const after = waited !== undefined && (
    <span className="font-normal text-muted"> After a wait of {lengthText(waited)}.</span>
  );
  if (type === 'turn_began' || (type === 'turn_ended' && data.message)) {
    return (
      <div className={`my-2 rounded-lg px-3 py-2 ${type === 'turn_began' ? 'bg-accent-soft' : 'bg-sunken'}`}>
        <p className="text-xs/5 font-medium text-muted">
          {type === 'turn_began' ? 'The user' : `${state.agent}, ending its turn`}
          {after && '.'}
          {after}
        </p>
        {type === 'turn_began' ? (
          <p dir="auto" className="whitespace-pre-wrap wrap-anywhere">
            {data.prompt}
          </p>
        ) : (
          <Prose text={data.message ?? ''} />
        )}
      </div>
    );
  }
  const [mark, action] = [markOf(event), actionIn(event, state)];
  const look = mark ? `font-medium ${MARK_LOOKS[mark]}` : type === 'changes_undone' ? 'font-medium' : 'text-muted';
  return (
    <p dir="auto" className={`px-2 py-1 text-xs/5 wrap-anywhere ${look}`}>
      {type === 'changes_undone' && <Undo2 className="mr-1.5 inline size-3.5" />}
      <Title text={narrate(event, state)} /> {mark && action && <code>{action}</code>}
      {after}
    </p>
  );
}

export function RunLog({ recording, position, isReplay, onSeek }: RunLogProps): ReactNode {
  const { last, run } = recording;
  const [shown, setShown] = useState(POSITIONS_AT_ONCE);
  const rows = logRows(recording, Math.max(0, position - shown), position);
  const waited = useMemo(
    () =>
      new Map(
        timelineOf(recording).waits.flatMap(({ isOpen, toSeq, start, end }) => (isOpen ? [] : [[toSeq, end - start]])),
      ),
    [recording, last, run],
  );

  function content(row: LogRow): ReactNode {
    switch (row.kind) {
      case 'call':
        return <Call call={row.call} onSeek={onSeek} />;
      case 'reads':
        return <Reads calls={row.calls} onSeek={onSeek} />;
      case 'event':
        return <Told recording={recording} event={row.event} waited={waited.get(row.event.seq)} />;
      case 'gap':
        return (
          <Callout tone="caution" still>
            A gap in the record: {row.text}
          </Callout>
        );
      case 'step': {
        const step = recording.steps.get(row.step ?? '');
        return (
          <h3 className="mt-2 truncate border-t px-2 pt-2 pb-0.5 font-semibold">
            {step ? <Title text={`Step ${step.id} · ${step.title}`} /> : 'No step'}
          </h3>
        );
      }
    }
  }

  return (
    // A reversed column opens at its end, and stays there as rows are added.
    <section
      aria-label="Activity"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className="flex min-h-0 flex-col-reverse overflow-y-auto -outline-offset-2"
    >
      <ul className="px-3 py-2">
        {position > shown && (
          <li>
            <Button className="mb-2 w-full" onClick={() => setShown(shown + 5 * POSITIONS_AT_ONCE)}>
              Show earlier calls
            </Button>
          </li>
        )}
        {rows.map((row) => {
          const isCurrent = isReplay && row.position === position && row.kind !== 'step';
          return (
            <li
              key={row.kind === 'reads' ? `reads ${row.calls[0]?.seq}` : `${row.kind} ${row.position}`}
              aria-current={isCurrent ? 'step' : undefined}
              className={isCurrent ? 'rounded-md ring-2 ring-accent/60' : undefined}
            >
              {content(row)}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
