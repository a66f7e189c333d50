import type { ReactNode } from 'react';

export function InsightCard({
  title,
  isWide,
  children,
}: {
  title: string;
  isWide?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <section
      aria-label={title}
      className={`min-w-0 space-y-3 rounded-xl border bg-surface p-4 ${isWide ? 'md:col-span-2' : ''}`}
    >
      <h2 className="font-semibold">{title}</h2>
      {children}
    </section>
  );
}

/** A large figure that starts a sentence. */
export function Headline({ figure, children }: { figure: string; children: ReactNode }): ReactNode {
  return (
    <p className="text-muted">
      <span className="mr-1 text-2xl font-semibold tracking-tight text-ink">{figure}</span> {children}
    </p>
  );
}
