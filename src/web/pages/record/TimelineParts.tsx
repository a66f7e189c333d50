import type { ComponentProps, ReactNode } from 'react';
import { lengthText } from '../../../plan/record/timeline.ts';

/** The time at the left edge, and the time across, in milliseconds. */
export interface Scale {
  start: number;
  total: number;
}

const COLUMNS =
  'grid items-center gap-x-4 px-4 grid-cols-[minmax(0,1fr)_auto] md:grid-cols-[19rem_minmax(0,1fr)_7.5rem]';

export function Bar({
  scale,
  start,
  end,
  look,
}: {
  scale: Scale;
  start: number;
  end: number;
  look: string;
}): ReactNode {
  const percent = (ms: number): string => `${(100 * Math.max(0, ms)) / scale.total}%`;
  return (
    <span
      className={`absolute top-1/2 h-3 min-w-0.5 -translate-y-1/2 rounded-xs ${look}`}
      style={{ left: percent(start - scale.start), width: percent(end - start) }}
    />
  );
}

/** Its children are bars. */
export function LaneRow({
  label,
  note,
  children,
  ...button
}: ComponentProps<'button'> & { label: ReactNode; note: ReactNode }): ReactNode {
  return (
    <button
      type="button"
      className={`${COLUMNS} min-h-8 w-full text-left -outline-offset-2 enabled:hover:bg-sunken/60 max-md:py-1`}
      {...button}
    >
      <span dir="auto" className="truncate text-left">
        {label}
      </span>
      <span className="relative h-8 border-x bg-[linear-gradient(to_left,var(--color-line)_1px,transparent_1px)] bg-size-[25%] max-md:order-last max-md:col-span-2 max-md:h-6">
        {children}
      </span>
      <span className="text-right text-xs text-muted tabular-nums">{note}</span>
    </button>
  );
}

interface LaneProps {
  name: string;
  scale: Scale;
  legend?: ReactNode;
  children: ReactNode;
}

export function Lane({ name, scale, legend, children }: LaneProps): ReactNode {
  return (
    <section aria-label={name} className="overflow-hidden rounded-xl border bg-surface pb-2">
      <div className={`${COLUMNS} mb-1 h-10 border-b`}>
        <h2 className="truncate font-semibold">{name}</h2>
        <p aria-hidden className="flex justify-between text-xs text-muted tabular-nums max-md:hidden">
          {[0, 0.5, 1].map((share) => (
            <span key={share} className="flex-1 text-center first:text-left last:text-right">
              {share ? lengthText(scale.total * share) : '0'}
            </span>
          ))}
        </p>
      </div>
      {children}
      {legend && (
        <p aria-hidden className="mt-1 flex flex-wrap gap-x-4 gap-y-1 border-t px-4 pt-2 text-xs text-muted">
          {legend}
        </p>
      )}
    </section>
  );
}
