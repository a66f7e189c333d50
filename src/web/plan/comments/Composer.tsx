import type { KeyboardEvent, ReactNode } from 'react';
import { useDraft } from '../../session/useDraft.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { CONTROL_CLASS } from '../../ui/Field.tsx';
import { isComposing, isSendKey } from '../../ui/keys.ts';
import { usePlanPage } from '../context/plan-page.ts';
import { useServerCall } from '../context/useServerCall.ts';
import { draftNameOf, type Subject, sendComment } from './typed-comments.ts';

const BUTTONS = { comment: 'Comment', answer: 'Answer', replacement: 'Suggest' };

interface ComposerProps {
  label: string;
  about: Subject;
  onSent?: () => void;
}

/** Writes a comment or an answer. Give it a `key` where `about` can change. */
export function Composer({ label, about, onSent }: ComposerProps): ReactNode {
  const { id } = usePlanPage().state;
  const [text, setText] = useDraft(draftNameOf(id, about));
  const sending = useServerCall(onSent);

  function send(): void {
    if (text.trim() && !sending.isPending) sending.mutate((client) => sendComment(client, id, { ...about, text }));
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    // Escape leaves the field without deselecting the step.
    if (event.key === 'Escape') event.stopPropagation();
    if (isComposing(event.nativeEvent)) return;
    if (isSendKey(event)) send();
    else if (event.key === 'Escape') event.currentTarget.closest<HTMLElement>('[tabindex]')?.focus();
  }

  return (
    <div className="space-y-1.5">
      <textarea
        dir="auto"
        rows={1}
        data-autofocus
        aria-label={label}
        placeholder={`${label}…`}
        className={`${CONTROL_CLASS} block max-h-60 resize-none py-1.5 field-sizing-content max-md:py-2`}
        readOnly={sending.isPending}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
      />
      {text && (
        <div className="flex justify-end">
          <Button variant="primary" size="small" className="max-md:h-10" busy={sending.isPending} onClick={send}>
            {BUTTONS[about.kind ?? 'comment']}
          </Button>
        </div>
      )}
      {sending.error && <Callout tone="danger">{explain(sending.error)}</Callout>}
    </div>
  );
}
