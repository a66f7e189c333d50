import { CopyPlus, FileCode, type LucideIcon, MousePointerClick, Plus, Redo2, Undo2 } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { isClosed } from '../../../plan/model/status.ts';
import { Button } from '../../ui/Button.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { useEditing } from '../draft/editing.ts';
import type { PartProps } from '../draft/slots.tsx';
import { useActions } from './actions/actions.ts';
import { useCopyAsDraft } from './EditorPage.tsx';

function Tool({
  icon: Icon,
  label,
  isNamed,
  ...button
}: { icon: LucideIcon; label: string; isNamed?: boolean } & ComponentProps<'button'>): ReactNode {
  return (
    <Button
      variant="quiet"
      aria-label={label}
      title={label}
      className="px-2! aria-pressed:bg-accent-soft aria-pressed:text-accent"
      {...button}
    >
      <Icon />
      {isNamed && <span className="max-xl:hidden">{label}</span>}
    </Button>
  );
}

export function Toolbar({ session }: PartProps<'Toolbar'>): ReactNode {
  const { state, selected } = usePlanPage();
  const mayUndo = useEditing(session, ({ past }) => past.length > 0);
  const mayRedo = useEditing(session, ({ future }) => future.length > 0);
  const showsSource = useEditing(session, (now) => now.showsSource);
  const actions = useActions(session);
  const copy = useCopyAsDraft(session);
  return (
    <fieldset aria-label="Edit the plan" className="flex items-center">
      {!isClosed(state) && (
        <>
          <Tool
            icon={Plus}
            label="Add step"
            isNamed
            title="Add a step (N)"
            onClick={() => actions.add({ after: selected ?? undefined })}
          />
          <Tool
            icon={FileCode}
            label="Source"
            isNamed
            title="Source: edit the plan as Markdown"
            aria-pressed={showsSource}
            onClick={() => session.set({ showsSource: !showsSource })}
          />
          <Tool icon={Undo2} label="Undo" disabled={!mayUndo} onClick={() => session.undo()} />
          <Tool icon={Redo2} label="Redo" disabled={!mayRedo} onClick={() => session.redo()} />
        </>
      )}
      {state.outcome && <Tool icon={CopyPlus} label="Copy as a new draft" onClick={copy} />}
    </fieldset>
  );
}

export function FirstStep({ session }: PartProps<'FirstStep'>): ReactNode {
  const { state } = usePlanPage();
  const actions = useActions(session);
  if (isClosed(state) || state.content.steps.length > 0) return null;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button inside does the same
    <div
      className="absolute inset-0 z-[5] flex flex-col items-center justify-center gap-2 bg-canvas p-6 text-center select-none"
      onDoubleClick={() => actions.add()}
    >
      <MousePointerClick className="size-6! text-muted" />
      <h2 className="text-base font-semibold">No steps yet</h2>
      <p className="mb-2 max-w-72 text-muted">Double-click anywhere, press N, or paste a list of steps.</p>
      <Button variant="primary" onClick={() => actions.add()}>
        Add the first step
      </Button>
    </div>
  );
}
