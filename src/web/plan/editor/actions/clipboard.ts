// Steps are copied as Markdown, so they paste into other plans and programs, and any list pastes in as steps.
import { useEffect, useEffectEvent } from 'react';
import { writeMarkdown } from '../../../../formats/writers/write-markdown.ts';
import { freshCopyOf } from '../../../../plan/edit/copy.ts';
import { editableOf } from '../../../../plan/edit/editable.ts';
import { pasteSteps } from '../../../../plan/edit/operations.ts';
import { previewState } from '../../../../plan/rules/preview.ts';
import { counted } from '../../../../plan/text/wording.ts';
import { explain } from '../../../ui/Callout.tsx';
import { isTypingIn } from '../../../ui/keys.ts';
import { usePlanPage } from '../../context/plan-page.ts';
import { type EditSession, newUid } from '../../draft/edit-session.ts';
import { chosenOf } from '../../draft/editing.ts';
import { useActions } from './actions.ts';

function isForText(): boolean {
  return isTypingIn(document.activeElement) || document.querySelector('[role=dialog]') !== null;
}

export function useClipboard(session: EditSession): void {
  const { selected } = usePlanPage();
  const actions = useActions(session);

  const onCopy = useEffectEvent((event: ClipboardEvent) => {
    const chosen = chosenOf(session.now.picked, selected);
    const isInGraph = Boolean(document.activeElement?.closest('.graph'));
    if (isForText() || chosen.length === 0 || (!isInGraph && getSelection()?.toString())) return;
    event.preventDefault();
    const copy = freshCopyOf(session.shown, chosen);
    event.clipboardData?.setData('text/plain', writeMarkdown(copy));
    if (event.type === 'cut') actions.remove(chosen);
    else session.say(`Copied ${counted(copy.steps.length, 'step')}.`);
  });

  const onPaste = useEffectEvent(async (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData('text/plain');
    if (isForText() || !text?.trim()) return;
    event.preventDefault();
    try {
      const { readPlan } = await import('../../../../formats/read-plan.ts');
      const { steps } = editableOf(previewState(readPlan(text)));
      if (steps.length === 0) throw new Error('It holds no steps.');
      actions.bring((plan) => pasteSteps(plan, steps, newUid, selected), 'Pasted as');
    } catch (error) {
      session.say(`Nothing was pasted. ${explain(error)}`, true);
    }
  });

  useEffect(() => {
    const left = new AbortController();
    const { signal } = left;
    for (const type of ['copy', 'cut'] as const) document.addEventListener(type, onCopy, { signal });
    document.addEventListener('paste', onPaste, { signal });
    return () => left.abort();
  }, []);
}
