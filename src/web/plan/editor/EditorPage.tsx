import { useMutation } from '@tanstack/react-query';
import { CircleAlert, CopyPlus } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useLocation } from 'wouter';
import { useCommands } from '../../commands/registry.ts';
import { useTypedTitle } from '../../graph/render/overlay.ts';
import { planPagePath } from '../../session/address.ts';
import { explain } from '../../ui/Callout.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { copyAsDraft } from '../draft/create-draft.ts';
import type { EditSession } from '../draft/edit-session.ts';
import { useEditing } from '../draft/editing.ts';
import type { PartProps } from '../draft/slots.tsx';
import { useClipboard } from './actions/clipboard.ts';
import { usePlanCommands, useStepCommands } from './actions/commands.ts';
import { StepPicker } from './fields/StepPicker.tsx';
import { SaveDialog } from './save/SaveDialog.tsx';

const MESSAGE_MS = { plain: 3500, refusal: 8000 };

/** Opens a new draft that is a copy of this plan, unsaved edits included. */
export function useCopyAsDraft(session: EditSession): () => void {
  const [, navigate] = useLocation();
  const copying = useMutation({
    mutationFn: () => copyAsDraft(session.withEdits()),
    onSuccess: ({ id }) => navigate(planPagePath(id)),
    onError: (error) => session.say(explain(error), true),
  });
  return () => copying.isPending || copying.mutate();
}

function Message({ session }: { session: EditSession }): ReactNode {
  const message = useEditing(session, (now) => now.message);
  useEffect(() => {
    if (!message) return;
    const timer = setTimeout(() => session.set({ message: null }), MESSAGE_MS[message.isRefusal ? 'refusal' : 'plain']);
    return () => clearTimeout(timer);
  }, [session, message]);
  return (
    <div aria-live="polite" className="pointer-events-none relative z-30 h-0">
      {message && (
        <p className="absolute inset-x-3 bottom-16 mx-auto flex w-fit max-w-[min(36rem,100%-1.5rem)] gap-2 rounded-lg bg-ink px-3 py-2 text-surface shadow-overlay wrap-anywhere motion-safe:animate-appear">
          {message.isRefusal && <CircleAlert className="mt-0.5" />}
          {message.text}
        </p>
      )}
    </div>
  );
}

export function EditorPage({ session }: PartProps<'Page'>): ReactNode {
  const { selected, opened } = usePlanPage();
  const saving = useEditing(session, (now) => now.saving);
  const picking = useEditing(session, (now) => now.picking);
  const copy = useCopyAsDraft(session);
  useCommands([
    ...useStepCommands(session),
    ...usePlanCommands(session),
    { label: 'Copy as a new draft', group: 'Edit', icon: CopyPlus, keywords: 'duplicate plan run again', run: copy },
  ]);
  useClipboard(session);
  useEffect(
    () =>
      session.store.subscribe(({ typing }, before) => {
        if (typing === before.typing) return;
        const title = typing?.uid && typing.field === 'title' ? { uid: typing.uid, title: String(typing.value) } : null;
        useTypedTitle.setState(title, true);
      }),
    [session],
  );
  useEffect(() => {
    const { picked, edge, naming } = session.now;
    if (picked.length > 0 && !picked.includes(selected ?? '')) session.set({ picked: [] });
    if (selected && edge) session.set({ edge: null });
    if (naming && naming.uid !== selected) session.set({ naming: null });
  }, [session, selected]);
  useEffect(() => {
    // One thing is edited at a time.
    if (opened) session.set({ section: null });
  }, [session, opened]);

  return (
    <>
      <Message session={session} />
      {saving && <SaveDialog session={session} act={saving} />}
      {picking && selected && <StepPicker session={session} uid={selected} link={picking} />}
    </>
  );
}
