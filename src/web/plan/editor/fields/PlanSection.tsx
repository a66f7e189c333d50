import { Check, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Depth } from '../../../../plan/model/schema.ts';
import { isClosed } from '../../../../plan/model/status.ts';
import { Fact, Facts } from '../../../ui/Facts.tsx';
import { PanelSection } from '../../common/PanelSection.tsx';
import { usePlanPage } from '../../context/plan-page.ts';
import type { EditSession, PlanSectionName } from '../../draft/edit-session.ts';
import { useEditing } from '../../draft/editing.ts';
import type { PartProps } from '../../draft/slots.tsx';
import { focusAtEnd, InPlace, isEditClick, TypedText, useTyped } from './InPlace.tsx';
import { isList, Rows } from './Rows.tsx';

const ADDABLE = {
  goal: 'Goal',
  doneWhen: 'Done when',
  assumptions: 'Assumption',
  flags: 'Flag',
  risks: 'Risk',
  apis: 'API',
  files: 'File',
  notes: 'Notes',
} as const;
const NUMBERS = { estimatedLoc: 'Lines of code', maxAttempts: 'Attempts', maxSteps: 'Step starts' } as const;

function Count({
  session,
  field,
  inPlan,
}: {
  session: EditSession;
  field: keyof typeof NUMBERS;
  inPlan: number | null;
}): ReactNode {
  const [value, type, leave] = useTyped(session, { uid: null, field }, inPlan);
  const onText = (text: string): void => type(Number(text.replace(/\D/g, '').slice(0, 9)) || null);
  return (
    <InPlace
      inputMode="numeric"
      aria-label={NUMBERS[field]}
      placeholder="Not set"
      value={String(value ?? '')}
      onText={onText}
      onBlur={leave}
    />
  );
}

function About({ session }: { session: EditSession }): ReactNode {
  const { content, maxAttempts, maxSteps } = usePlanPage().state;
  const values = { ...content.fields, maxAttempts, maxSteps };
  const setDepth = (depth: Depth): boolean =>
    session.change((plan) => ({ ...plan, fields: { ...plan.fields, depth } }));
  return (
    <Facts>
      <Fact name="Title">
        <TypedText
          ref={focusAtEnd}
          aria-label="Title"
          session={session}
          target={{ uid: null, field: 'title' }}
          text={values.title}
        />
      </Fact>
      <Fact name="Depth">
        <select
          aria-label="Depth"
          className="editor-select"
          value={values.depth}
          onChange={({ target }) => setDepth(target.value as Depth)}
        >
          {['light', 'standard', 'deep'].map((depth) => (
            <option key={depth}>{depth}</option>
          ))}
        </select>
      </Fact>
      {(Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]).map((field) => (
        <Fact key={field} name={NUMBERS[field]}>
          <Count session={session} field={field} inPlan={values[field]} />
        </Fact>
      ))}
    </Facts>
  );
}

/** The notes are one text, although the steps are shown in the middle of it. */
function fieldOf<Name extends string | null>(section: Name | 'closingNotes'): Name | 'notes' {
  return section === 'closingNotes' ? 'notes' : section;
}

function Form({ session, field, title }: { session: EditSession; field: PlanSectionName; title: string }): ReactNode {
  const { fields } = usePlanPage().state.content;
  if (field === 'about') return <About session={session} />;
  if (isList(field)) return <Rows session={session} field={field} />;
  const name = fieldOf<'goal' | 'doneWhen' | 'notes'>(field);
  return (
    <TypedText
      multiline
      ref={focusAtEnd}
      aria-label={title}
      session={session}
      target={{ uid: null, field: name }}
      text={fields[name]}
    />
  );
}

/** Buttons that add the sections that the overview hides because they are empty. */
function Additions({ session }: { session: EditSession }): ReactNode {
  const { fields } = usePlanPage().state.content;
  const empty = (Object.keys(ADDABLE) as (keyof typeof ADDABLE)[]).filter((field) => fields[field].length === 0);
  return (
    <PanelSection title="Add to the plan">
      {empty.length > 0 && (
        <div className="flex flex-wrap gap-x-4">
          {empty.map((section) => (
            <button
              key={section}
              type="button"
              aria-label={`Add: ${ADDABLE[section]}`}
              className="editor-add"
              onClick={() => session.set({ section })}
            >
              <Plus />
              {ADDABLE[section]}
            </button>
          ))}
        </div>
      )}
    </PanelSection>
  );
}

export function PlanSectionEditor({ session, field, title, isEmpty, children }: PartProps<'PlanSection'>): ReactNode {
  const { state } = usePlanPage();
  const isOpen = useEditing(session, ({ section }) => section === field);
  const isEditedElsewhere = useEditing(session, ({ section }) => fieldOf(section) === fieldOf(field));
  if (isClosed(state)) return children;
  if ((isEmpty || isEditedElsewhere) && !isOpen) return null;
  const toggle = (): void => {
    session.leaveField();
    session.set({ section: isOpen ? null : field });
  };
  const isText = field === 'goal' || field === 'doneWhen';
  return (
    <>
      {field === 'about' && <Additions session={session} />}
      <div className="group relative">
        <button
          type="button"
          aria-label={`${isOpen ? 'Finish' : 'Edit'}: ${title}`}
          className={`editor-icon absolute top-2 -right-1 bg-surface ${isOpen ? '' : 'editor-quiet'}`}
          onClick={toggle}
        >
          {isOpen ? <Check /> : <Pencil />}
        </button>
        {isOpen ? (
          <PanelSection title={title}>
            <Form {...{ session, field, title }} />
          </PanelSection>
        ) : (
          // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: the button above does the same
          <div className={isText ? 'cursor-text' : ''} onClick={(event) => isText && isEditClick(event) && toggle()}>
            {children}
          </div>
        )}
      </div>
    </>
  );
}
