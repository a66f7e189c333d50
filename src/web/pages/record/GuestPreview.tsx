import type { ReactNode } from 'react';
import { PlanFallback } from '../../frame/PlanFallback.tsx';
import { GuestFrame } from './GuestFrame.tsx';
import { type MaskedSource, useFreshCopy } from './masked-copy.ts';
import { RecordView } from './RecordView.tsx';

/** The page that a share link would show, for a member and before any link exists. */
export function GuestPreview({ source }: { source: MaskedSource }): ReactNode {
  const copy = useFreshCopy(source, true);
  if (!copy) return <PlanFallback error={source.error} />;
  return (
    <GuestFrame
      title={copy.recording.last.content.fields.title}
      label="Preview of what a guest sees"
      masked={copy.masked}
    >
      <RecordView {...copy} />
    </GuestFrame>
  );
}
