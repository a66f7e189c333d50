import type { ReactNode } from 'react';
import type { PlanSectionName } from '../draft/edit-session.ts';
import { EditorSlot } from '../draft/slots.tsx';

interface SectionProps {
  title: string;
  /** For a text that has headings of its own. */
  isTitleHidden?: boolean;
  children: ReactNode;
}

/** Renders nothing when it has no content. */
export function PanelSection({ title, isTitleHidden, children }: SectionProps): ReactNode {
  if (!children) return null;
  return (
    <div className="py-3">
      <h3 className={isTitleHidden ? 'sr-only' : 'mb-1.5 text-xs font-medium text-muted'}>{title}</h3>
      {children}
    </div>
  );
}

/** A section that a reviewer can edit in place. */
export function PlanSection({ field, ...section }: SectionProps & { field: PlanSectionName }): ReactNode {
  return (
    <EditorSlot name="PlanSection" field={field} title={section.title} isEmpty={!section.children}>
      <PanelSection {...section} />
    </EditorSlot>
  );
}
