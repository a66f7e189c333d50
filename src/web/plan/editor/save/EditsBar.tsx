import { CloudOff, PencilLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { sizeOf } from '../../../../plan/edit/editable.ts';
import { errorsOf, isClosed } from '../../../../plan/model/status.ts';
import { counted } from '../../../../plan/text/wording.ts';
import { Button } from '../../../ui/Button.tsx';
import { usePlanPage } from '../../context/plan-page.ts';
import { useEditing } from '../../draft/editing.ts';
import type { PartProps } from '../../draft/slots.tsx';

/** Takes the place of the decision bar's status while there are unsaved edits. */
export function EditsBar({ session, children }: PartProps<'Bar'>): ReactNode {
  const { state } = usePlanPage();
  const hasEdits = useEditing(session, (now) => now.hasEdits);
  const { edit, conflicts, source } = useEditing(session, (now) => now.draft);
  const isKept = useEditing(session, (now) => now.isKept);
  const refusal = useEditing(session, (now) => now.refusal);
  if (!hasEdits) return children;

  const notes = [
    isClosed(state) && 'This plan has ended. Copy it as a new draft to keep them.',
    refusal,
    conflicts.length > 0 && `${counted(conflicts.length, 'conflict')} to settle.`,
    source && 'The source has an error.',
    errorsOf(state).length > 0 && 'The plan has errors.',
    !isKept && 'Kept in this browser until the server answers.',
    !state.review &&
      !state.isDraft &&
      !state.paused &&
      !state.outcome &&
      'The agent goes on with the saved plan meanwhile.',
  ];
  const isTroubled = refusal !== null || conflicts.length > 0 || Boolean(source);
  const note = notes.find(Boolean) || 'Only you see them.';
  return (
    <div className="flex min-w-0 items-center gap-2 max-md:w-full md:flex-1">
      <p role="status" title={note} className="flex min-w-0 items-center gap-1.5 max-md:flex-1">
        {isKept ? <PencilLine className="text-accent" /> : <CloudOff className="text-caution" />}
        <span className="shrink-0 font-medium">{counted(Math.max(1, sizeOf(edit)), 'unsaved edit')}.</span>{' '}
        <span className={`truncate ${isTroubled ? 'font-medium text-danger' : 'text-muted max-md:sr-only'}`}>
          {note}
        </span>
      </p>
      <Button variant="quiet" onClick={() => session.discard()}>
        Discard
      </Button>
      {!isClosed(state) && (
        <Button variant={state.review || state.isDraft ? 'plain' : 'primary'} onClick={() => session.review('save')}>
          {conflicts.length > 0 ? 'Settle conflicts' : 'Save edits'}
        </Button>
      )}
    </div>
  );
}
