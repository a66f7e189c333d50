import type { ReactNode } from 'react';
import drawing from '../../../public/favicon.svg?raw';

const UNTITLED = drawing.replace(/<title>.*<\/title>/, '');

/** A pause sign whose first bar is two linked steps. Inline, as an exported record has no server to fetch it from. */
export function Logo({ className }: { className: string }): ReactNode {
  return <span aria-hidden className={`block shrink-0 ${className}`} dangerouslySetInnerHTML={{ __html: UNTITLED }} />;
}
