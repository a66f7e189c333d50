import type { ReactNode } from 'react';

export function Facts({ children }: { children: ReactNode }): ReactNode {
  return <dl className="grid grid-cols-[6rem_minmax(0,1fr)] gap-x-3 gap-y-2 empty:hidden">{children}</dl>;
}

/** Renders nothing when it has no content. */
export function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <>
      <dt className="text-muted">{name}</dt>
      <dd className="wrap-anywhere [unicode-bidi:plaintext]">{children}</dd>
    </>
  );
}
