import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../../ui/Button.tsx';
import { lazyComponent } from '../../../ui/lazy-component.tsx';
import { Loading } from '../../../ui/Screen.tsx';
import type { PartProps } from '../../draft/slots.tsx';

const SourceEditor = lazyComponent(
  async () => (await import('./SourceEditor.tsx')).SourceEditor,
  <Loading label="Loading the source" />,
);

export function SourcePane({ session }: PartProps<'Source'>): ReactNode {
  return (
    <section
      aria-label="Source"
      className="flex min-h-0 flex-1 flex-col bg-surface"
      // Escape in the text must not deselect the step.
      onKeyDown={(event) => event.key === 'Escape' && event.stopPropagation()}
    >
      <div className="flex h-11 shrink-0 items-center gap-2 border-b pr-1.5 pl-4">
        <h2 className="font-medium">Source</h2>
        <p className="mr-auto truncate text-xs text-muted">The graph follows as you type</p>
        <Button
          variant="quiet"
          size="icon"
          aria-label="Close the source"
          onClick={() => session.set({ showsSource: false })}
        >
          <X />
        </Button>
      </div>
      <SourceEditor session={session} />
    </section>
  );
}
