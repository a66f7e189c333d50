import { CornerUpLeft, GitBranch, RotateCw, SkipForward } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Step } from '../../../plan/model/schema.ts';
import { useCommands } from '../../commands/registry.ts';
import { useDraft } from '../../session/useDraft.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { CONTROL_CLASS } from '../../ui/Field.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { type Act, useServerCall } from '../context/useServerCall.ts';

/** The four actions that are offered for a failed step. */
export function FollowUps({ step: { uid, id, irreversible } }: { step: Step }): ReactNode {
  const { state, decide, noteSaved } = usePlanPage();
  const [note, setNote] = useDraft(`${state.id}:follow-up:${uid}`);
  const sending = useServerCall(() => setNote(''));
  const send = (act: Act) => (): void => {
    if (!sending.isPending) sending.mutate((client) => act(client).then(() => noteSaved(state.seq)));
  };
  const ways = [
    {
      label: 'Retry',
      icon: RotateCw,
      effect: irreversible ? 'Once more, if confirmed anew' : 'The agent tries it once more',
      run: send((client) => client.retry(state.id, uid, note)),
    },
    {
      label: 'Pivot',
      icon: GitBranch,
      effect: 'A new step takes its place',
      run: () => decide({ act: 'pivot', step: uid }),
    },
    {
      label: 'Skip',
      icon: SkipForward,
      effect: 'What follows goes on without it',
      run: send((client) => client.skip(state.id, uid, note.trim() || 'Skipped after it failed.')),
    },
    {
      label: 'Hand back',
      icon: CornerUpLeft,
      effect: 'The agent re-plans from here',
      run: send((client) => client.handBack(state.id, uid, note)),
    },
  ];
  useCommands(ways.map((way) => ({ ...way, label: `${way.label} step ${id}`, group: 'Step' })));

  return (
    <fieldset aria-label="How to go on" className="min-w-0 space-y-1.5 rounded-lg border bg-canvas p-2">
      {ways.map(({ label, icon: Icon, effect, run }) => (
        <div key={label} className="flex items-center gap-2.5">
          <Button
            size="small"
            className="w-28 justify-start! max-md:h-10"
            onClick={({ detail }) => detail < 2 && run()}
          >
            <Icon className="size-3.5 text-muted" />
            {label}
          </Button>
          <span className="text-xs text-muted">{effect}</span>
        </div>
      ))}
      <input
        dir="auto"
        aria-label="Note for the agent"
        placeholder="Note for the agent (optional)"
        className={`${CONTROL_CLASS} h-8 max-md:h-10`}
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      {sending.error && <Callout tone="danger">{explain(sending.error)}</Callout>}
    </fieldset>
  );
}
