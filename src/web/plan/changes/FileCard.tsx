import { ChevronRight, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import type { ChangedFile, FilePatch } from '../../../plan/api/changes.ts';
import { counted, stepsNamed } from '../../../plan/text/wording.ts';
import { isIncidental } from '../../../plan/views/drift.ts';
import { readHunks } from '../../../run/hunks.ts';
import { WHY_WITHHELD } from '../../../run/net-changes.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { Diff } from './Diff.tsx';
import { Counts, KindMark } from './notes.tsx';

interface FileCardProps {
  file: ChangedFile;
  isSplit: boolean;
  isOffPlan: boolean;
  onUndo: (() => void) | undefined;
}

/** A longer diff starts folded. */
const MOST_OPEN_LINES = 800;
const LINE_HEIGHT = 24;

export const cardId = (path: string): string => `file-${encodeURIComponent(path)}`;

function wordsFor({ withheld, isBinary, before, after, from }: FilePatch): string {
  if (withheld) return WHY_WITHHELD[withheld];
  if (isBinary) return 'A binary file.';
  if (before && after && before.mode !== after.mode) return `Its mode changed from ${before.mode} to ${after.mode}.`;
  return from === undefined ? 'An empty file.' : 'Renamed, with the same content.';
}

function Part({ part, isSplit, step }: { part: FilePatch; isSplit: boolean; step: string | undefined }): ReactNode {
  const { path, patch = '', isBinary, before, after } = part;
  const hunks = useMemo(() => (isBinary ? [] : readHunks(patch)), [patch, isBinary]);
  if (hunks.length === 0) return <p className="px-3 py-2.5 text-muted">{wordsFor(part)}</p>;
  return <Diff {...{ path, hunks, step }} isSplit={isSplit && before !== null && after !== null} />;
}

/** Draws its diff only once it comes near the screen, so that hundreds of files open at once. */
export function FileCard({ file, isSplit, isOffPlan, onUndo }: FileCardProps): ReactNode {
  const { state } = usePlanPage();
  const { path, from, parts = [], steps } = file;
  const lines = useMemo(
    () => parts.reduce((sum, { patch, isBinary }) => sum + (patch && !isBinary ? patch.split('\n').length - 2 : 2), 0),
    [parts],
  );
  const [isOpen, setOpen] = useState(lines <= MOST_OPEN_LINES && (file.planned || !isIncidental(state, path)));
  const [isNear, setNear] = useState(false);
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    const root = card.current?.parentElement;
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setNear(true),
      { root, rootMargin: '800px' },
    );
    if (card.current) observer.observe(card.current);
    return () => observer.disconnect();
  }, []);
  const step = steps.length === 1 ? state.graph.uidOf.get(steps[0] ?? '') : undefined;

  return (
    <article ref={card} id={cardId(path)} aria-label={path} className="scroll-mt-3 overflow-clip rounded-lg border">
      <header
        className={`sticky -top-3 z-10 flex min-h-9 items-center gap-2 bg-canvas pl-2 ${onUndo ? 'pr-1' : 'pr-3'} ${isOpen ? 'border-b' : ''}`}
      >
        <button
          type="button"
          aria-expanded={isOpen}
          className="flex min-h-9 min-w-0 flex-1 items-center gap-1.5 text-left"
          onClick={() => setOpen(!isOpen)}
        >
          <ChevronRight className={`size-3.5 text-muted ${isOpen ? 'rotate-90' : ''}`} />
          <KindMark change={file.change} />
          <bdi className="py-1 font-mono text-xs font-medium wrap-anywhere">
            {from !== undefined && <span className="font-normal text-muted">{from} → </span>}
            {path}
          </bdi>
        </button>
        {isOffPlan && <Badge tone="caution">Off plan</Badge>}
        {steps.length > 0 && <span className="shrink-0 text-xs text-muted @max-lg:hidden">{stepsNamed(steps)}</span>}
        <Counts {...file} />
        {onUndo && (
          <Button variant="quiet" size="icon" aria-label={`Undo ${path}`} title="Undo this file" onClick={onUndo}>
            <Undo2 className="size-3.5!" />
          </Button>
        )}
      </header>
      {isOpen && file.overlaps && (
        <p className="border-b px-3 py-1.5 text-xs text-muted">
          Calls ran at the same time, so Planhold cannot tell which of them changed it.
        </p>
      )}
      {isOpen && !isNear && <div style={{ height: lines * LINE_HEIGHT }} />}
      {isOpen &&
        isNear &&
        parts.map((part, at) => (
          <div key={`${part.before?.id} ${part.after?.id}`}>
            {at > 0 && (
              <p className="border-y bg-sunken px-3 py-1 text-xs text-muted">
                Changed again later ({at + 1} of {counted(parts.length, 'part')})
              </p>
            )}
            <Part {...{ part, isSplit, step }} />
          </div>
        ))}
    </article>
  );
}
