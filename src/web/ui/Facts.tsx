import type { ReactNode } from 'react';

/** `inColumns` sets two facts on a line where there is room. */
export function Facts({ inColumns, children }: { inColumns?: boolean; children: ReactNode }): ReactNode {
  const wide = inColumns ? '@xl:grid-cols-[repeat(2,5rem_minmax(0,1fr))]' : '';
  return <dl className={`grid grid-cols-[6rem_minmax(0,1fr)] gap-x-3 gap-y-2 empty:hidden ${wide}`}>{children}</dl>;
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
