import type { ReactNode } from 'react';
import drawing from '../../../public/favicon.svg?raw';

// Part of the script, as an exported record has no server to fetch it from.
const SOURCE = `data:image/svg+xml,${encodeURIComponent(drawing)}`;

/** A pause sign whose first bar is two linked steps. */
export function Logo({ className }: { className: string }): ReactNode {
  return <img src={SOURCE} alt="" className={className} />;
}
