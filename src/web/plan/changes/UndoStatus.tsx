// What became of each undo.
import { CircleAlert, Hourglass, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { ChangesClient } from '../../../client/changes.ts';
import { standingUndos, type Undo } from '../../../plan/api/changes.ts';
import { listed } from '../../../plan/text/wording.ts';
import { useMayDecide } from '../../session/session.ts';
import { useDraft } from '../../session/useDraft.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Ago } from '../../ui/time.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { useServerCall } from '../context/useServerCall.ts';
import { useChanges } from './useChanges.ts';

const nameOf = ({ redoes, step }: Undo): string => `The ${redoes ? 'redo' : 'undo'}${step ? ` of step ${step}` : ''}`;
const code = (text: string): ReactNode => <bdi className="font-mono text-xs [font-variant-ligatures:none]">{text}</bdi>;

/** Above the decision: an undo that is pending, or the last one if it changed nothing. */
export function UndoBar(): ReactNode {
  const { id } = usePlanPage().state;
  const undos = useChanges().data?.undos ?? [];
  const [dismissed, dismiss] = useDraft(`${id}:dismissed-undo`);
  const { mutate, error } = useServerCall();
  const mayDecide = useMayDecide();
  const undo = undos.find(({ state }) => state === 'pending') ?? undos.at(-1);
  if (!undo || undo.state === 'done' || undo.state === 'withdrawn' || undo.id === dismissed) return null;
  const isPending = undo.state === 'pending';
  return (
    <section
      role="status"
      aria-label="Undo"
      className={`flex shrink-0 items-center gap-2.5 border-t px-3 py-2 md:px-4 ${isPending ? 'bg-caution-soft' : 'bg-danger-soft'}`}
    >
      {isPending ? <Hourglass className="text-caution" /> : <CircleAlert className="text-danger" />}
      <p className="min-w-0 flex-1 wrap-anywhere">
        <span className="font-medium">
          {nameOf(undo)} {isPending ? 'is pending.' : undo.state === 'clash' ? 'changed nothing.' : 'failed.'}
        </span>{' '}
        {isPending && (
          <>
            It waits until no call runs. If the agent is on another machine, run this there:{' '}
            {code(`planhold undo ${id} --request ${undo.id}`)}
          </>
        )}
        {undo.state === 'clash' ? <>Later changes to {code(listed(undo.paths))} are in the way.</> : undo.detail}
        {error && ` ${explain(error)}`}
      </p>
      {isPending && mayDecide && (
        <Button size="small" onClick={() => mutate((client) => new ChangesClient(client).withdrawUndo(id, undo.id))}>
          Withdraw
        </Button>
      )}
      {!isPending && (
        <Button size="small" onClick={() => dismiss(undo.id)}>
          Dismiss
        </Button>
      )}
    </section>
  );
}

export function PendingUndoWarning(): ReactNode {
  const isPending = useChanges().data?.undos.some(({ state }) => state === 'pending');
  return (
    isPending && (
      <Callout tone="caution">
        An undo is still pending. The files and checks below are as they stand without it.
      </Callout>
    )
  );
}

/** Those of `undos` that stand, given `all` the plan's. */
export function DoneUndos({ undos, all }: { undos: readonly Undo[]; all: readonly Undo[] }): ReactNode {
  const { id } = usePlanPage().state;
  const { mutate, isPending, error } = useServerCall();
  const mayDecide = useMayDecide();
  return standingUndos(all)
    .filter((undo) => undos.includes(undo))
    .map((undo) => (
      <div key={undo.id} className="flex items-center gap-2 rounded-lg bg-sunken py-1.5 pr-1.5 pl-3">
        <Undo2 className="text-muted" />
        <p className="min-w-0 flex-1 wrap-anywhere">
          {undo.by} undid {code(listed(undo.paths, 5))} <Ago at={undo.at} />. {error && explain(error)}
        </p>
        {mayDecide && (
          <Button
            size="small"
            busy={isPending}
            onClick={() =>
              mutate((client) => new ChangesClient(client).requestUndo(id, { changes: [], hash: '', redoes: undo.id }))
            }
          >
            Redo
          </Button>
        )}
      </div>
    ));
}
