import { type ReactNode, useEffect } from 'react';
import { maskedText } from '../../../plan/record/report.ts';
import { Logo } from '../../ui/Logo.tsx';

const WHY_NO_HASHES = 'A guess at a masked secret could be checked against them. The events export has them.';

interface GuestFrameProps {
  title?: string;
  /** What this page is. */
  label: string;
  /** Null where no secret was looked for. */
  masked?: number | null;
  children: ReactNode;
}

/** The frame around a record for someone without an account. It has no links into the app. */
export function GuestFrame({ title, label, masked, children }: GuestFrameProps): ReactNode {
  useEffect(() => {
    document.title = title ? `${title} · Planhold` : 'Planhold';
  }, [title]);
  return (
    <div className="flex h-dvh flex-col">
      <header className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-2 border-b bg-surface px-3 py-1.5 md:px-4">
        <Logo className="size-5" />
        <span className="font-semibold">Planhold</span>
        <span role="status" className="mr-auto text-muted">
          {label}
        </span>
        {masked !== undefined && (
          <span
            className={`text-xs text-muted ${masked === 0 ? 'max-md:hidden' : ''}`}
            title={masked === null ? undefined : WHY_NO_HASHES}
          >
            {masked === null ? 'Secrets are not masked.' : `${maskedText(masked)} Hashes are left out.`}
          </span>
        )}
      </header>
      <main className="flex min-h-0 flex-1 flex-col">{children}</main>
    </div>
  );
}
