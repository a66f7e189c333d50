import { type CSSProperties, type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import { removeSteps, UNNAMED_STEP } from '../../../../plan/edit/operations.ts';
import { isComposing } from '../../../ui/keys.ts';
import type { EditSession } from '../../draft/edit-session.ts';
import { focusCard } from '../../draft/editing.ts';
import { useActions } from '../actions/actions.ts';
import { InPlace, useTyped } from '../fields/InPlace.tsx';

interface NameBoxProps {
  session: EditSession;
  uid: string;
  isNew: boolean;
  title: string;
  style: CSSProperties;
}

/** A step's title, typed on its card. Enter takes it, Escape drops it, and Ctrl/⌘+Enter goes on to a next step. */
export function NameBox({ session, uid, isNew, title, style }: NameBoxProps): ReactNode {
  const actions = useActions(session);
  const [text, setText] = useTyped(session, { uid, field: 'title' }, isNew ? '' : title);
  const field = useRef<HTMLTextAreaElement>(null);
  const isOver = useRef(false);
  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.select();
  }, []);

  /** Returns the uid of the step to select next. */
  function end(name: string): string | undefined {
    if (isOver.current) return undefined;
    isOver.current = true;
    const key = `${uid}.title`;
    session.set({ naming: null });
    if (!name && isNew) {
      const before = session.plan.steps.find((step) => step.uid === uid)?.dependsOn.slice(0, 1) ?? [];
      session.cancelTyping(key);
      // A revision may have come between, which ends what is undone together.
      if (session.shown.graph.positionOf.has(uid)) session.change((plan) => removeSteps(plan, [uid]));
      return before[0];
    }
    if (!name) session.cancelTyping(key);
    session.leaveField();
    return uid;
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, ctrlKey, metaKey, nativeEvent, currentTarget } = event;
    if (key !== 'Enter' && key !== 'Escape') return;
    event.stopPropagation();
    if (isComposing(nativeEvent)) return;
    event.preventDefault();
    const chosen = end(key === 'Enter' ? text.trim() : '');
    if (chosen === uid && key === 'Enter' && (ctrlKey || metaKey)) actions.add({ after: uid });
    else {
      if (chosen !== uid) actions.pick(chosen ? [chosen] : []);
      currentTarget.blur();
      focusCard(chosen);
    }
  }

  return (
    <div className="editor-name nopan nowheel" style={style}>
      <InPlace
        ref={field}
        aria-label="Step title"
        placeholder={UNNAMED_STEP}
        value={text}
        onText={setText}
        onKeyDown={onKeyDown}
        onBlur={() => document.hasFocus() && end(text.trim())}
      />
    </div>
  );
}
