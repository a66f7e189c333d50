import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../plan/text/wording.ts';
import type { Span } from '../../shell/analysis.ts';
import { revealHidden } from './hidden-characters.ts';

/** The text in pieces, each inside or outside the spans. */
function piecesOf(text: string, spans: readonly Span[]): { text: string; isMarked: boolean }[] {
  const cuts = [...new Set([0, ...spans.flat(), text.length])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, at) => {
    const start = cuts[at] ?? 0;
    return { text: text.slice(start, end), isMarked: spans.some(([from, to]) => from <= start && end <= to) };
  });
}

/** Shows a command with invisible and direction-changing characters escaped, and the `marked` parts highlighted. */
export function ExactText({ text, marked = [] }: { text: string; marked?: readonly Span[] }): ReactNode {
  const parts = piecesOf(text, marked).flatMap((piece) =>
    revealHidden(piece.text).map((part) => ({ ...piece, ...part })),
  );
  const hiddenCount = parts.filter((part) => part.hidden).length;
  const lineCount = text.split('\n').length;
  return (
    <div>
      <pre className="rounded-lg border bg-canvas px-3 py-2 font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere [font-variant-ligatures:none]">
        <bdo dir="ltr">
          {parts.map((part, position) =>
            part.hidden ? (
              <mark key={position} className="mx-px rounded-sm bg-danger px-1 whitespace-nowrap text-surface">
                {part.text}
              </mark>
            ) : part.isMarked ? (
              <mark key={position} className="rounded-sm bg-caution/20 py-0.5 font-semibold text-inherit">
                {part.text}
              </mark>
            ) : (
              part.text
            ),
          )}
        </bdo>
      </pre>
      {lineCount > 1 && <p className="mt-1 text-xs text-muted">{counted(lineCount, 'line')}</p>}
      {hiddenCount > 0 && (
        <p className="mt-1.5 flex items-center gap-1.5 text-xs font-medium text-danger">
          <TriangleAlert className="size-3.5" />
          Contains {counted(hiddenCount, 'invisible or direction-changing character')}.
        </p>
      )}
    </div>
  );
}
