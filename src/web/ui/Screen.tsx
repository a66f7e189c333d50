import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface ScreenProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

/** A placeholder for an empty, missing or failed view. */
export function Screen({ icon: Icon, title, action, children }: ScreenProps): ReactNode {
  return (
    <div className="m-auto flex max-w-md flex-col items-center px-6 py-16 text-center">
      <span className="grid size-11 place-items-center rounded-xl border bg-surface text-muted shadow-control">
        <Icon className="size-5" />
      </span>
      <h2 className="mt-4 text-base font-semibold tracking-tight">{title}</h2>
      <p className="mt-1.5 text-muted wrap-anywhere">{children}</p>
      {action && <div className="mt-5">{action}</div>}
    </div>
  );
}

export function Loading({ label }: { label: string }): ReactNode {
  return (
    <p role="status" className="m-auto flex items-center justify-center gap-2 py-16 text-muted">
      <LoaderCircle className="motion-safe:animate-spin" />
      {label}…
    </p>
  );
}
