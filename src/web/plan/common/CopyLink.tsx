import { Check, Link } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { Button } from '../../ui/Button.tsx';

const useCopied = create<string | null>(() => null);

export async function copyLinkTo(step: string): Promise<void> {
  const link = `${location.origin}${location.pathname}?${new URLSearchParams({ step })}`;
  try {
    await navigator.clipboard.writeText(link);
    useCopied.setState(step);
    setTimeout(() => useCopied.setState(null), 2000);
  } catch {
    // A page served over plain HTTP has no clipboard.
    prompt('Copy this link', link);
  }
}

export function CopyLink({ uid }: { uid: string }): ReactNode {
  const copied = useCopied() === uid;
  const label = copied ? 'Link copied' : 'Copy a link to the step';
  return (
    <Button
      variant="quiet"
      size="icon"
      className="-mr-3"
      aria-label={label}
      title={label}
      onClick={() => copyLinkTo(uid)}
    >
      {copied ? <Check className="text-done" /> : <Link />}
    </Button>
  );
}
