import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMayDecide } from '../../session/session.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Logo } from '../../ui/Logo.tsx';
import { ConnectAgent } from './ConnectAgent.tsx';
import { useDemo } from './new-plan/useDemo.ts';

const HOW_IT_WORKS = [
  ['An agent sends its plan', 'It waits while you read the plan beside its graph.'],
  ['You decide', 'Approve it or say what to change, and the agent hears at once.'],
  ['You watch it run', 'Each irreversible step is held until you confirm exactly that step.'],
];

export function EmptyInbox({ onAdd }: { onAdd: () => void }): ReactNode {
  const mayDecide = useMayDecide();
  const demo = useDemo();
  return (
    <section className="overflow-hidden rounded-xl border bg-surface shadow-control">
      <div className="flex flex-col items-center gap-5 px-6 py-10 text-center">
        <Logo className="size-11" />
        <div>
          <h2 className="text-lg font-semibold tracking-tight">No plans yet</h2>
          <p className="mx-auto mt-1.5 max-w-lg text-balance text-muted">
            A plan appears here the moment an agent sends one. To send one yourself, run{' '}
            <code className="whitespace-nowrap text-ink">planhold review plan.md</code>
            {mayDecide && ', or drop a plan file on this page'}.
          </p>
        </div>
        {mayDecide && (
          <div className="flex gap-2">
            <Button variant="primary" size="large" busy={demo.isPending} onClick={() => demo.mutate('repository')}>
              <Play />
              Run the demo
            </Button>
            <Button size="large" onClick={onAdd}>
              Paste a plan
            </Button>
          </div>
        )}
        {demo.error && <Callout tone="danger">{explain(demo.error)}</Callout>}
      </div>
      <ConnectAgent />
      <ol className="grid border-t bg-canvas/50 max-md:divide-y md:grid-cols-3 md:divide-x">
        {HOW_IT_WORKS.map(([title, text], position) => (
          <li key={title} className="flex gap-3 p-5">
            <span className="grid size-5 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent">
              {position + 1}
            </span>
            <div>
              <h3 className="font-medium">{title}</h3>
              <p className="mt-0.5 text-pretty text-muted">{text}</p>
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}
