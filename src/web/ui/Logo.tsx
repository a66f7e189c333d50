import type { ReactNode } from 'react';

/** A pause sign whose first bar is two linked steps. */
export function Logo({ className }: { className: string }): ReactNode {
  return <img src="favicon.svg" alt="" className={className} />;
}
