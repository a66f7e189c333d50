// One file's hunks, in one column or two, with the comments on their lines.
import { Fragment, type ReactNode, useMemo, useState } from 'react';
import { counted } from '../../../plan/text/wording.ts';
import type { Hunk } from '../../../run/hunks.ts';
import { Button } from '../../ui/Button.tsx';
import { CommentCard, useMayComment } from '../comments/Comments.tsx';
import { Composer } from '../comments/Composer.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { type Row, rowsOf, sideBySide } from './diff-rows.ts';

interface DiffProps {
  path: string;
  hunks: readonly Hunk[];
  isSplit: boolean;
  /** The uid of the step that a comment goes with. */
  step: string | undefined;
}

export function Diff({ path, hunks, isSplit, step }: DiffProps): ReactNode {
  const { comments } = usePlanPage().state;
  const mayComment = useMayComment();
  const [writingOn, setWritingOn] = useState<string>();
  const rowsByHunk = useMemo(() => hunks.map((hunk) => rowsOf(hunk, path)), [hunks, path]);
  // A comment names the place and not the code, since comments are shared and patches are not.
  const placeOf = ({ oldLine, newLine }: Row): string =>
    newLine ? `${path}:${newLine}` : `${path}:${oldLine} (removed)`;

  const number = (row: Row | undefined, line: number | undefined): ReactNode => (
    <td className="diff-number" data-sign={row?.sign}>
      {row && line && mayComment ? (
        <button
          type="button"
          aria-label={`Comment on ${placeOf(row)}${row.newLine && line !== row.newLine ? `, was ${line}` : ''}`}
          onClick={() => setWritingOn(placeOf(row))}
        >
          {line}
        </button>
      ) : (
        <span>{line}</span>
      )}
    </td>
  );
  const code = (row: Row | undefined): ReactNode => (
    <td className="diff-code" data-sign={row?.sign} dangerouslySetInnerHTML={{ __html: row?.html ?? '' }} />
  );
  const thread = (place: string): ReactNode => {
    const said = comments.filter(({ quote }) => quote === place);
    if (said.length === 0 && writingOn !== place) return null;
    return (
      <tr key={place}>
        <td colSpan={isSplit ? 4 : 3} className="border-y bg-surface p-2 font-sans text-sm">
          <div className="max-w-xl space-y-2">
            {said.map((comment) => (
              <CommentCard key={comment.seq} comment={comment} linked={false} />
            ))}
            {writingOn === place && (
              <div ref={focusField} className="flex items-start gap-1 *:first:flex-1">
                <Composer
                  label={`Comment on ${place}`}
                  about={{ step, quote: place }}
                  onSent={() => setWritingOn(undefined)}
                />
                <Button variant="quiet" onClick={() => setWritingOn(undefined)}>
                  Close
                </Button>
              </div>
            )}
          </div>
        </td>
      </tr>
    );
  };

  return (
    <table className="diff">
      <colgroup>
        <col className="diff-gutter" />
        {isSplit && <col />}
        <col className="diff-gutter" />
        <col />
      </colgroup>
      {rowsByHunk.map((rows, at) => (
        <tbody key={hunks[at]?.oldOffset}>
          {at > 0 && (
            <tr>
              <td colSpan={isSplit ? 4 : 3} className="bg-sunken px-3 font-sans text-muted">
                {counted(linesBetween(hunks[at - 1] as Hunk, hunks[at] as Hunk), 'unchanged line')}
              </td>
            </tr>
          )}
          {(isSplit ? sideBySide(rows) : rows.map((row) => [row, row])).map(([left, right]) => (
            <Fragment key={`${left?.oldLine} ${right?.newLine}`}>
              <tr>
                {number(left, left?.oldLine)}
                {isSplit && code(left)}
                {number(right, right?.newLine)}
                {code(right)}
              </tr>
              {[...new Set([left, right])].map((row) => row && thread(placeOf(row)))}
            </Fragment>
          ))}
        </tbody>
      ))}
    </table>
  );
}

function linesBetween(earlier: Hunk, later: Hunk): number {
  return later.oldOffset - earlier.oldOffset - earlier.lines.filter(({ sign }) => sign !== '+').length;
}

function focusField(box: HTMLElement | null): void {
  box?.querySelector('textarea')?.focus();
}
