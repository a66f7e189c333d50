import type { ReactNode } from 'react';

/** Two steps that meet at a pause sign. */
export function Logo({ className }: { className: string }): ReactNode {
  return <img src="favicon.svg" alt="" className={className} />;
}
