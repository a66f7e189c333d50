import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Loading } from '../../ui/Screen.tsx';

interface SectionProps {
  title: string;
  summary: string;
  action?: ReactNode;
  children: ReactNode;
}

export function SettingsSection({ title, summary, action, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <div className="mb-3 flex items-end gap-4 px-1">
        <div className="min-w-0 flex-1">
          <h2 id={id} className="text-base font-semibold tracking-tight">
            {title}
          </h2>
          <p className="mt-0.5 text-muted">{summary}</p>
        </div>
        {action}
      </div>
      <div className="rounded-xl border bg-surface shadow-control">{children}</div>
    </section>
  );
}

export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Callout tone="danger">{explain(query.error)}</Callout> : <Loading label="Loading" />;
}
