import type { ReactNode } from 'react';
import type { PlanSectionName } from '../draft/edit-session.ts';
import { EditorSlot } from '../draft/slots.tsx';

export function PanelBody({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className="relative min-h-0 flex-1 divide-y overflow-y-auto bg-surface -outline-offset-2 wrap-anywhere"
    >
      {children}
    </section>
  );
}

/** Renders nothing when it has no content. */
export function PanelSection({ title, children }: { title: string; children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <div className="px-4 py-3.5">
      <h3 className="mb-2 text-xs font-medium text-muted">{title}</h3>
      {children}
    </div>
  );
}

/** A section that a reviewer can edit in place. */
export function PlanSection({
  field,
  title,
  children,
}: {
  field: PlanSectionName;
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <EditorSlot name="PlanSection" field={field} title={title} isEmpty={!children}>
      <PanelSection title={title}>{children}</PanelSection>
    </EditorSlot>
  );
}
