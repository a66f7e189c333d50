import { CornerUpLeft, GitBranch, RotateCw, SkipForward } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { runOf } from '../../../plan/model/runs.ts';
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
  const [description, setDescription] = useDraft(`${state.id}:pivot:${uid}`);
  const isHandedBack = runOf(state, uid).failure?.handedBack === true;
  const choices = useRef<HTMLFieldSetElement>(null);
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
      run: () => {
        // The note becomes the start of the new step's description, which is what the agent gets.
        if (note.trim()) setDescription([description, note].filter(Boolean).join('\n'));
        setNote('');
        decide({ act: 'pivot', step: uid });
      },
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
  ].filter(({ label }) => !(isHandedBack && label === 'Hand back'));
  // These buttons act at once, so the palette only goes to them.
  useCommands(
    ways.map(({ label, icon }, at) => ({
      label: `${label} step ${id}…`,
      icon,
      group: 'Step',
      run: () => choices.current?.querySelectorAll('button')[at]?.focus(),
    })),
  );

  return (
    <fieldset ref={choices} aria-label="How to go on" className="min-w-0 space-y-1.5 rounded-lg border bg-canvas p-2">
      {isHandedBack && <p className="px-0.5 text-muted">The agent is to re-plan. Until it does, you can still:</p>}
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
