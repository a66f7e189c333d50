import { Ellipsis, Pencil, Plus, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { connect, disconnect, moveInto, updateStep } from '../../../../plan/edit/operations.ts';
import { isFrozen } from '../../../../plan/edit/revision.ts';
import { contentOf } from '../../../../plan/model/graph.ts';
import { isClosed } from '../../../../plan/model/status.ts';
import { isRunnable } from '../../../commands/registry.ts';
import { Button } from '../../../ui/Button.tsx';
import { Capped } from '../../../ui/Capped.tsx';
import { Fact, Facts } from '../../../ui/Facts.tsx';
import { Menu, MenuItem } from '../../../ui/Menu.tsx';
import { Prose } from '../../../ui/Prose.tsx';
import { hasCodeSpan } from '../../../ui/Title.tsx';
import { useIsNarrow } from '../../../ui/useIsNarrow.ts';
import { PanelSection } from '../../common/PanelSection.tsx';
import { StepLink } from '../../common/StepLink.tsx';
import { usePlanPage } from '../../context/plan-page.ts';
import { useEditing } from '../../draft/editing.ts';
import type { PartProps } from '../../draft/slots.tsx';
import { useStepCommands } from '../actions/commands.ts';
import { focusAtEnd, InPlace, isEditClick, TypedText } from './InPlace.tsx';

const FACTS = { tool: 'Tool', risk: 'Risk', doneWhen: 'Done when', waitsFor: 'Waits for' } as const;

function useIsEditable(uid: string): boolean {
  const { state } = usePlanPage();
  return !isClosed(state) && !isFrozen(state, uid);
}

export function StepMenu({ session }: PartProps<'StepMenu'>): ReactNode {
  const commands = useStepCommands(session).filter(isRunnable);
  if (commands.length === 0) return null;
  return (
    <Menu
      trigger={
        <Button variant="quiet" size="icon" aria-label="Edit this step" className="-mr-3">
          <Ellipsis />
        </Button>
      }
    >
      {commands.map(({ label, icon = Pencil, run }) => (
        // Run after the menu closes, or the menu would take the focus from what the command opens.
        <MenuItem key={label} icon={icon} onSelect={() => setTimeout(() => setTimeout(() => run?.()))}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function StepTitle({ session, uid, children }: PartProps<'StepTitle'>): ReactNode {
  const { state } = usePlanPage();
  const field = useRef<HTMLTextAreaElement>(null);
  const isNaming = useEditing(session, ({ naming }) => naming?.uid === uid);
  const narrow = useIsNarrow();
  useEffect(() => {
    // When the graph is visible, the name is typed on the card.
    if (!isNaming || (!narrow && document.querySelector('.graph'))) return;
    session.set({ naming: null });
    field.current?.focus();
    field.current?.select();
  }, [session, isNaming, narrow]);
  if (!useIsEditable(uid)) return children;
  const { title } = contentOf(state.graph, uid);
  // A field cannot show code spans, so it lies unseen over the rendered title until it has the focus.
  return (
    <span className="editor-title" data-covered={hasCodeSpan(title) || undefined}>
      {hasCodeSpan(title) && <span aria-hidden>{children}</span>}
      <TypedText ref={field} aria-label="Title" session={session} target={{ uid, field: 'title' }} text={title} />
    </span>
  );
}

function Description({ session, uid, text }: PartProps<'StepFields'> & { text: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  // A longer text is clicked in order to select a passage, and would jump if it turned into Markdown.
  const isOneLine = !text.includes('\n');
  if (text && !isOpen) {
    return (
      // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: the button inside does the same
      <div onClick={(event) => isOneLine && isEditClick(event) && setOpen(true)}>
        <div className={isOneLine ? 'editor-readable' : ''}>
          <Prose text={text} />
        </div>
        <button type="button" className="editor-add mt-1" onClick={() => setOpen(true)}>
          <Pencil />
          Edit the description
        </button>
      </div>
    );
  }
  return (
    <TypedText
      multiline
      ref={isOpen ? focusAtEnd : undefined}
      aria-label="Description"
      placeholder="Add a description"
      {...{ session, text }}
      target={{ uid, field: 'description' }}
      onFocus={() => setOpen(true)}
      onLeave={() => setOpen(false)}
    />
  );
}

/** The id is applied only when typing ends: on the way to "12" it would clash with another step's "1". */
function StepId({ session, uid, id }: PartProps<'StepFields'> & { id: string }): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const take = (): void => {
    if (typed?.trim()) session.change((plan) => updateStep(plan, uid, { id: typed.trim() }));
    setTyped(null);
  };
  return (
    <InPlace
      aria-label="Id"
      maxLength={200}
      className="font-mono text-xs/5"
      value={typed ?? id}
      onText={setTyped}
      onBlur={take}
    />
  );
}

export function StepFields({ session, uid, children }: PartProps<'StepFields'>): ReactNode {
  const step = contentOf(usePlanPage().state.graph, uid);
  if (!useIsEditable(uid)) return children;
  return (
    <>
      {step.dropped && (
        <Button size="small" onClick={() => session.change((plan) => updateStep(plan, uid, { dropped: false }))}>
          Restore this step
        </Button>
      )}
      <Description session={session} uid={uid} text={step.description} />
      <Facts inColumns>
        {(Object.keys(FACTS) as (keyof typeof FACTS)[]).map((field) => (
          <Fact key={field} name={FACTS[field]}>
            <TypedText
              aria-label={FACTS[field]}
              placeholder="None"
              multiline={step[field]?.includes('\n')}
              session={session}
              target={{ uid, field }}
              text={step[field]}
            />
          </Fact>
        ))}
        <Fact name="Id">
          <StepId session={session} uid={uid} id={step.id} />
        </Fact>
      </Facts>
    </>
  );
}

function Link({
  uid,
  label,
  onRemove,
  children,
}: {
  uid: string;
  label: string;
  onRemove(): void;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="group flex items-center gap-1">
      <div className="min-w-0 flex-1">
        <StepLink uid={uid} />
      </div>
      {children}
      <button type="button" aria-label={label} title={label} className="editor-icon editor-quiet" onClick={onRemove}>
        <X />
      </button>
    </div>
  );
}

export function StepNeeds({ session, uid, children }: PartProps<'StepNeeds'>): ReactNode {
  const { graph, progress } = usePlanPage().state;
  const { dependsOn, impliedDependsOn, parent, replaces } = contentOf(graph, uid);
  const adder = useRef<HTMLButtonElement>(null);
  if (!useIsEditable(uid)) return children;
  const unlink = (operation: Parameters<typeof session.change>[0]): void => {
    if (session.change(operation)) adder.current?.focus();
  };
  return (
    <>
      <PanelSection title="Part of">
        {parent && (
          <Link
            uid={parent}
            label="Take it out of the group"
            onRemove={() => unlink((plan) => moveInto(plan, uid, contentOf(graph, parent).parent))}
          />
        )}
      </PanelSection>
      <PanelSection title="Needs">
        <Capped items={dependsOn} most={8} className="-mt-1">
          {(needed) => (
            <Link
              uid={needed}
              label={`Remove the dependency on step ${contentOf(graph, needed).id}`}
              onRemove={() => unlink((plan) => disconnect(plan, needed, uid))}
            >
              {impliedDependsOn.includes(needed) && (
                <button
                  type="button"
                  title="Inferred from the file's order. Press to state it."
                  className="h-6 rounded px-1 text-xs text-muted hover:bg-ink/5"
                  onClick={() => unlink((plan) => connect(plan, needed, uid))}
                >
                  inferred
                </button>
              )}
            </Link>
          )}
        </Capped>
        <button ref={adder} type="button" className="editor-add" onClick={() => session.set({ picking: 'dependsOn' })}>
          <Plus />
          Add a dependency
        </button>
        {!replaces && progress.failed > 0 && (
          <button type="button" className="editor-add" onClick={() => session.set({ picking: 'replaces' })}>
            <Plus />
            Replace a failed step
          </button>
        )}
      </PanelSection>
    </>
  );
}
