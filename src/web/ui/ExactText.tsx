import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../plan/text/wording.ts';
import { revealHidden } from './hidden-characters.ts';

/** Shows a command with invisible and direction-changing characters escaped. */
export function ExactText({ text }: { text: string }): ReactNode {
  const parts = revealHidden(text);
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
