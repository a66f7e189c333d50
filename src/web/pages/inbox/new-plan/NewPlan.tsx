import { FileUp, Play, Plus, Sparkles } from 'lucide-react';
import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { useCommands } from '../../../commands/registry.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout, explain } from '../../../ui/Callout.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { lazyComponent } from '../../../ui/lazy-component.tsx';
import { Loading } from '../../../ui/Screen.tsx';
import { PasteForm, useAdding } from './PasteForm.tsx';
import { useDemo } from './useDemo.ts';

const DEMOS = [
  { name: 'repository', label: 'A coding run' },
  { name: 'migration', label: 'A migration' },
] as const;

const LOADING = <Loading label="Loading" />;
const TemplateForm = lazyComponent(async () => (await import('./TemplateForm.tsx')).TemplateForm, LOADING);
const ModelForm = lazyComponent(async () => (await import('./ModelForm.tsx')).ModelForm, LOADING);

const WAYS = {
  write: { label: 'Write it', description: 'It is a draft, which no agent can start, until you release it.' },
  paste: {
    label: 'Paste or drop',
    description: 'Paste a plan, or drop its file or an agent’s transcript on this page.',
  },
  model: {
    label: 'Ask a model',
    description: 'You get a draft to read and change. Nothing runs until you release it.',
  },
};

export type Way = keyof typeof WAYS;

/** The one entry for a new plan. `way` is the open tab of its dialog. */
export function NewPlan({ way, onWay }: { way: Way | null; onWay: (way: Way | null) => void }): ReactNode {
  const adding = useAdding(() => onWay('paste'));
  const demo = useDemo();
  useCommands([
    { label: 'New plan', group: 'Edit', icon: Plus, shortcut: 'N', run: () => onWay('write') },
    { label: 'Paste a plan', group: 'Edit', icon: FileUp, keywords: 'add file', run: () => onWay('paste') },
    { label: 'Plan with a model', group: 'Edit', icon: Sparkles, run: () => onWay('model') },
    {
      label: 'Run the demo',
      group: 'General',
      icon: Play,
      run: () => demo.mutate('repository', { onError: () => onWay('write') }),
    },
  ]);
  const close = (): void => {
    adding.add.reset();
    onWay(null);
  };
  return (
    <>
      <Button onClick={() => onWay('write')}>
        <Plus />
        New plan
      </Button>
      {adding.dragging && (
        <div className="pointer-events-none fixed inset-3 z-50 flex items-center justify-center gap-2 rounded-2xl border-2 border-dashed border-accent bg-accent-soft/90 text-base font-medium text-accent">
          <FileUp className="size-5" />
          Drop the plan file to review it
        </div>
      )}
      {way && (
        <Dialog title="New plan" description={WAYS[way].description} onClose={close}>
          <Tabs.Root value={way} activationMode="manual" onValueChange={(name) => onWay(name as Way)}>
            <Tabs.List aria-label="How to start" className="mb-4 flex rounded-lg bg-sunken p-0.5">
              {Object.entries(WAYS).map(([name, { label }]) => (
                <Tabs.Trigger
                  key={name}
                  value={name}
                  className="h-8 flex-1 rounded-md font-medium text-muted hover:text-ink aria-selected:bg-surface aria-selected:text-ink aria-selected:shadow-control"
                >
                  {label}
                </Tabs.Trigger>
              ))}
            </Tabs.List>
            <Tabs.Content key={way} value={way} tabIndex={-1} className="outline-none">
              {way === 'write' && <TemplateForm />}
              {way === 'paste' && <PasteForm {...adding} />}
              {way === 'model' && <ModelForm />}
            </Tabs.Content>
          </Tabs.Root>
          <p className="mt-4 -mb-2 flex flex-wrap items-center gap-x-1 border-t pt-2.5 text-muted">
            <span className="mr-auto">Or watch a sample agent:</span>
            {DEMOS.map(({ name, label }) => (
              <Button
                key={name}
                variant="quiet"
                size="small"
                busy={demo.isPending && demo.variables === name}
                onClick={() => demo.mutate(name)}
              >
                <Play />
                {label}
              </Button>
            ))}
          </p>
          {demo.error && <Callout tone="danger">{explain(demo.error)}</Callout>}
        </Dialog>
      )}
    </>
  );
}
