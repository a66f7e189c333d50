import { type ComponentProps, type ReactNode, useState } from 'react';
import { isComposing } from '../../../ui/keys.ts';
import type { EditSession } from '../../draft/edit-session.ts';
import type { Typing } from '../../draft/typing.ts';

type Target = Typing extends infer Each ? (Each extends Typing ? Omit<Each, 'value'> : never) : never;

let isPressed = false;
for (const type of ['pointerdown', 'pointerup', 'pointercancel', 'keydown']) {
  addEventListener(
    type,
    () => {
      isPressed = type === 'pointerdown';
    },
    true,
  );
}

/** Leaving a field can change the panel's height, which must not move a button between a click's press and release. */
function afterClick(act: () => void): void {
  if (isPressed) addEventListener('pointerup', () => setTimeout(act), { once: true });
  else act();
}

/** A field's value: the typed text until `leave` is called, else the plan's value. A keystroke redraws only the caller. */
export function useTyped<Value>(
  session: EditSession,
  target: Target,
  inPlan: Value,
): [Value, (value: Value) => void, () => void] {
  const [typed, setTyped] = useState<{ value: Value } | null>(null);
  return [
    typed ? typed.value : inPlan,
    (value) => {
      setTyped({ value });
      session.type({ ...target, value });
    },
    () =>
      afterClick(() => {
        session.leaveField();
        setTyped(null);
      }),
  ];
}

interface InPlaceProps extends Omit<ComponentProps<'textarea'>, 'onChange'> {
  value: string;
  onText(text: string): void;
  /** Enter adds a line. Otherwise Enter ends the editing. */
  multiline?: boolean;
}

/** A text area that is styled as plain text and grows with its content. */
export function InPlace({ value, onText, multiline, className = '', ...area }: InPlaceProps): ReactNode {
  return (
    <span className={`editor-text ${className}`} data-text={value || area.placeholder} dir="auto">
      <textarea
        rows={1}
        dir="auto"
        value={value}
        onChange={({ target }) => onText(multiline ? target.value : target.value.replace(/\s*\n\s*/g, ' '))}
        onKeyDown={(event) => {
          // The page's own keys, such as Escape to close the step, must not see a key that belongs to the text.
          if (event.key === 'Escape') event.stopPropagation();
          if (isComposing(event.nativeEvent) || !(event.key === 'Escape' || (event.key === 'Enter' && !multiline)))
            return;
          event.preventDefault();
          event.currentTarget.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true });
        }}
        {...area}
      />
    </span>
  );
}

interface TypedTextProps extends Omit<InPlaceProps, 'value' | 'onText'> {
  session: EditSession;
  target: Target;
  text: string | null;
  onLeave?(): void;
}

export function TypedText({ session, target, text, onLeave, ...field }: TypedTextProps): ReactNode {
  const [value, type, leave] = useTyped(session, target, text ?? '');
  const onBlur = (): void => {
    leave();
    if (onLeave) afterClick(onLeave);
  };
  return <InPlace value={value} onText={type} onBlur={onBlur} {...field} />;
}

/** A `ref` callback that focuses the field and puts the cursor at the end. */
export function focusAtEnd(area: HTMLTextAreaElement | null): void {
  area?.focus();
  area?.setSelectionRange(area.value.length, area.value.length);
}

/** A click on text edits it, unless it was on a link or a button, or ended a selection. */
export function isEditClick({ target }: { target: EventTarget }): boolean {
  return !(target as Element).closest('a, button, input, textarea, summary') && !getSelection()?.toString();
}
