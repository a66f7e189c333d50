import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { UnreachableError } from '../../../../client/index.ts';
import type { PlanState } from '../../../../plan/model/state.ts';
import { errorsOf } from '../../../../plan/model/status.ts';
import { stepsNamed } from '../../../../plan/text/wording.ts';
import { callServer, useSession } from '../../../session/session.ts';
import { useDraft } from '../../../session/useDraft.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout, explain } from '../../../ui/Callout.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { TextArea } from '../../../ui/Field.tsx';
import { submitOnSendKey } from '../../../ui/keys.ts';
import { useUnsentComments } from '../../comments/UnsentComments.tsx';
import { RevisionChanges, unapprovedRevisions } from '../../common/RevisionChanges.tsx';
import { usePlanPage } from '../../context/plan-page.ts';
import { HookTerms, irreversibleAhead, LanguageNote } from '../../decisions/approval.tsx';
import { editModeFor } from '../../decisions/EditMode.tsx';
import { holdToPlanFor } from '../../decisions/HoldToPlan.tsx';
import { whyOutdated } from '../../decisions/outdated.ts';
import { SendButtons } from '../../decisions/SendButtons.tsx';
import type { EditSession, SaveAct } from '../../draft/edit-session.ts';
import { useEditing } from '../../draft/editing.ts';
import { Conflicts } from './Conflicts.tsx';
import { EditList } from './UnsavedEdits.tsx';

const WORDS: Record<SaveAct, { title: string; button: string; done: string; label?: string }> = {
  save: { title: 'Save your edits', button: 'Save edits', done: 'Saved as revision' },
  approve: {
    title: 'Approve with your edits',
    button: 'Approve with edits',
    done: 'Approved as revision',
    label: 'Note for the agent',
  },
  request_changes: {
    title: 'Save your edits and request changes',
    button: 'Request changes',
    done: 'Sent back as revision',
    label: 'Comment',
  },
  release: { title: 'Release this draft', button: 'Release', done: 'Released as revision' },
};

function termsOf(act: SaveAct, state: PlanState): string {
  const held = irreversibleAhead(state);
  const confirming =
    held.length > 0 ? ` Irreversible ${stepsNamed(held.map(({ id }) => id))} will still need your confirmation.` : '';
  const staysInReview = state.review?.reasons.some((reason) => reason !== 'errors');
  if (act === 'request_changes') return 'The agent gets the edited plan and your comment. No step starts meanwhile.';
  if (act === 'release') {
    return `An agent can then take it by its id${staysInReview ? '. It still has to be approved.' : ', and start at once.'}${confirming}`;
  }
  if (act === 'save' && (staysInReview || state.isDraft)) {
    return `They become one revision. The plan stays ${state.isDraft ? 'a draft' : 'in review'}.`;
  }
  const goes = state.paused || state.block ? 'The plan stays on hold.' : 'It may go ahead at once.';
  return `The agent gets the edited plan and this list of changes. ${goes}${confirming}`;
}

/** Whether the plan shows this reviewer's save and its decision, which counts as the answer if that was lost. */
function isOwnSave(now: PlanState, seen: PlanState, act: SaveAct, me: string | undefined): boolean {
  const next = now.revisions[seen.revision];
  if (!next?.edit || next.by.id !== me) return false;
  if (act === 'approve') return now.approvedRevision === next.revision;
  if (act === 'request_changes') return now.lastReviewSeq > next.seq;
  return act === 'save' || !now.isDraft;
}

/** Sends the edits and the decision in one request, about the revision that was on show when it opened. */
export function SaveDialog({ session, act }: { session: EditSession; act: SaveAct }): ReactNode {
  const { state, noteSaved } = usePlanPage();
  const { edit, conflicts, source } = useEditing(session, (now) => now.draft);
  const refusal = useEditing(session, (now) => now.refusal);
  const [seen] = useState(session.saved);
  const [text, setText] = useDraft(`${seen.id}:${act}:`);
  const { title, button, done, label } = WORDS[act];
  const close = (): void => session.set({ saving: null });
  const unsent = useUnsentComments(seen, act === 'approve' || act === 'request_changes');
  const finishing = useMutation({
    mutationFn: async (revision: number) => {
      await session.finish(revision);
      setText('');
      close();
      noteSaved(seen.seq);
      session.say(`${done} ${revision}.`);
    },
  });
  const sending = useMutation({
    mutationFn: () =>
      callServer(async (client) => {
        await unsent.send(client);
        const decision = act === 'save' ? undefined : act;
        const editMode = act === 'approve' ? editModeFor(seen) : undefined;
        return client.edit(seen.id, {
          revision: seen.revision,
          edit,
          decision,
          editMode,
          holdToPlan: act === 'approve' ? holdToPlanFor(seen) : undefined,
          comment: text.trim() || undefined,
        });
      }),
    onSuccess: ({ revision }) => finishing.mutate(revision),
  });
  const me = useSession(({ session }) => session?.actor.id);
  const hasArrived = sending.error instanceof UnreachableError && isOwnSave(session.saved, seen, act, me);
  useEffect(() => {
    if (hasArrived) finishing.mutate(seen.revision + 1);
  }, [hasArrived]);
  const isUnderWay = sending.isPending || sending.isSuccess || hasArrived;

  const now = { ...session.saved, findings: [] };
  const arrived = now.revision !== seen.revision ? `Revision ${now.revision} arrived while this was open.` : null;
  const outdated = isUnderWay ? null : (arrived ?? (act === 'save' ? null : whyOutdated({ act }, seen, now)));
  const error = act === 'approve' || act === 'release' ? errorsOf(state)[0]?.message : undefined;
  const others = act === 'approve' ? unapprovedRevisions(seen) : [];
  const lacksText = act === 'request_changes' && !text.trim() && unsent.count === 0;
  const isBlocked =
    !isUnderWay && (Boolean(outdated ?? refusal ?? error ?? source) || conflicts.length > 0 || lacksText);

  return (
    <Dialog title={title} description={termsOf(act, state)} onClose={close}>
      <form
        className="space-y-4"
        onKeyDown={submitOnSendKey}
        onSubmit={(event) => {
          event.preventDefault();
          if (!isBlocked && !isUnderWay) sending.mutate();
        }}
      >
        {others.length > 0 && (
          <Callout tone="caution" still>
            <p className="font-medium">This also approves these earlier changes.</p>
            <RevisionChanges revisions={others} />
          </Callout>
        )}
        {source && (
          <Callout tone="danger">
            <p>The source has an error, so what you typed there is not among these edits.</p>
            <div className="flex flex-wrap gap-1.5">
              <Button size="small" onClick={() => session.set({ saving: null, showsSource: true })}>
                Mend the source
              </Button>
              <Button size="small" onClick={() => session.keepSource(null)}>
                Drop that text
              </Button>
            </div>
          </Callout>
        )}
        <Conflicts session={session} />
        <div className="rounded-lg border bg-canvas px-3 py-2.5 empty:hidden">
          <EditList session={session} />
        </div>
        {(refusal ?? error) && <Callout tone="danger">{refusal ?? error}</Callout>}
        {act === 'approve' && <LanguageNote state={state} />}
        {act === 'approve' && <HookTerms state={state} />}
        {unsent.list}
        {label && (
          <TextArea
            label={label}
            hint={act === 'approve' ? 'Optional' : undefined}
            data-autofocus
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        )}
        <SendButtons label={button} variant="primary" busy={isUnderWay} blocked={isBlocked} onBack={close} />
        {outdated && (
          <Callout tone="caution">
            <p className="font-medium">{outdated}</p>
            <RevisionChanges revisions={now.revisions.slice(seen.revisions.length)} />
            <p>Go back to see the plan as it now stands. Your edits and your text are kept.</p>
          </Callout>
        )}
        {sending.error && !outdated && !isUnderWay && <Callout tone="danger">{explain(sending.error)}</Callout>}
      </form>
    </Dialog>
  );
}
