import { type ReactNode, useMemo } from 'react';
import { describeDiff, diffContent } from '../../../../plan/model/diff.ts';
import { counted } from '../../../../plan/text/wording.ts';
import { Capped } from '../../../ui/Capped.tsx';
import { PanelSection } from '../../common/PanelSection.tsx';
import type { EditSession } from '../../draft/edit-session.ts';
import { useEditing } from '../../draft/editing.ts';
import type { PartProps } from '../../draft/slots.tsx';
import { Conflicts } from './Conflicts.tsx';

/** Lists the unsaved edits: those that the agent will be told about, and the rest. */
export function EditList({ session }: { session: EditSession }): ReactNode {
  const preview = useEditing(session, (now) => now.preview);
  const sentences = useMemo(() => {
    if (!preview) return [];
    const { saved } = session;
    const { changed } = session.now.draft.edit;
    const accepted = changed.filter(({ faulty }) => faulty === false).length;
    return [
      ...describeDiff(diffContent(saved.content, preview.content), preview.content),
      accepted > 0 && `Cleared the warning about an unknown reference on ${counted(accepted, 'step')}.`,
      preview.maxAttempts !== saved.maxAttempts && `A step now has ${counted(preview.maxAttempts, 'attempt')}.`,
      preview.maxSteps !== saved.maxSteps && `Step starts are now limited to ${preview.maxSteps ?? 'no number'}.`,
    ].filter((sentence) => sentence !== false);
  }, [session, preview]);
  if (sentences.length === 0) return null;
  return (
    <Capped items={sentences} most={8} className="list-disc space-y-1 pl-4 wrap-anywhere marker:text-muted">
      {(sentence) => sentence}
    </Capped>
  );
}

export function Pending({ session }: PartProps<'Pending'>): ReactNode {
  const hasConflicts = useEditing(session, ({ draft }) => draft.conflicts.length > 0);
  return (
    <PanelSection title="Conflicts with your edits">
      {hasConflicts && (
        <div className="space-y-2">
          <Conflicts session={session} />
        </div>
      )}
    </PanelSection>
  );
}
