import type { ReactNode } from 'react';
import type { Cell, Row, Section } from '../../../plan/record/sections.ts';
import type { Moment } from '../../../plan/record/track.ts';
import { ExactText } from '../../ui/ExactText.tsx';
import { Title } from '../../ui/Title.tsx';

function content(cell: Cell): ReactNode {
  if (typeof cell === 'string') return cell && <Title text={cell} />;
  if (!Array.isArray(cell)) return <ExactText text={cell.code} />;
  return cell.map((item) => (
    <div key={item}>
      <Title text={item} />
    </div>
  ));
}

/** Clicking a row about an event opens that event in the replay. */
export function Sections({ sections, onSeek }: { sections: Section[]; onSeek: (moment: Moment) => void }): ReactNode {
  const row = (head: string[], { seq, call, cells }: Row, position: number): ReactNode => (
    <tr key={position} className="break-inside-avoid border-t align-baseline max-sm:block max-sm:py-1.5">
      {cells.map((cell, column) => (
        <td
          key={head[column]}
          data-label={column > 0 && head[column] !== 'Event' ? `${head[column]}: ` : undefined}
          className={`pr-4 wrap-anywhere before:text-muted last:pr-0 max-sm:block max-sm:before:content-[attr(data-label)] max-sm:empty:hidden sm:py-2 ${head[column] === 'Time' ? 'w-px whitespace-nowrap text-muted tabular-nums' : 'whitespace-pre-wrap sm:min-w-24'}`}
        >
          {column === 0 && seq && typeof cell === 'string' ? (
            <button
              type="button"
              title="Show in the replay"
              className="min-h-6 text-left hover:text-accent hover:underline"
              onClick={() => onSeek({ seq, call })}
            >
              {content(cell)}
            </button>
          ) : (
            content(cell)
          )}
        </td>
      ))}
    </tr>
  );
  return sections.map(({ title, lines, table }) => (
    <section key={title} aria-label={title} className="space-y-1.5">
      <h2 className="break-after-avoid text-base font-semibold tracking-tight">{title}</h2>
      {lines.map((line, position) => (
        <p key={position} className={`wrap-anywhere ${table ? 'break-after-avoid' : ''}`}>
          <Title text={line} />
        </p>
      ))}
      {table && (
        <table className="w-full text-left leading-6 max-sm:block">
          <thead className="max-sm:hidden">
            <tr>
              {table.head.map((name) => (
                <th key={name} className="py-1.5 pr-4 text-xs font-medium whitespace-nowrap text-muted last:pr-0">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody className="max-sm:block">{table.rows.map((one, position) => row(table.head, one, position))}</tbody>
        </table>
      )}
    </section>
  ));
}
