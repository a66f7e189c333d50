import './changes.css';
import { ChevronRight, Columns2, FileDiff, Rows2, Undo2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { ChangeScope } from '../../../client/changes.ts';
import { findContent } from '../../../plan/model/graph.ts';
import { counted, numeral } from '../../../plan/text/wording.ts';
import { strayFiles } from '../../../plan/views/drift.ts';
import { totalOf } from '../../../run/net-changes.ts';
import { useMayDecide } from '../../session/session.ts';
import { useDraft } from '../../session/useDraft.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { CONTROL_CLASS } from '../../ui/Field.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Loading, Screen } from '../../ui/Screen.tsx';
import { Title } from '../../ui/Title.tsx';
import { useIsNarrow } from '../../ui/useIsNarrow.ts';
import { usePlanPage } from '../context/plan-page.ts';
import { cardId, FileCard } from './FileCard.tsx';
import { FileTree } from './FileTree.tsx';
import { Counts, NotCovered } from './notes.tsx';
import { UndoDialog } from './UndoDialog.tsx';
import { DoneUndos } from './UndoStatus.tsx';
import { useChanges } from './useChanges.ts';

const MOST_UNFILTERED = 15;
/** Puts `part-2` before `part-10`. */
const BY_NAME = new Intl.Collator('en', { numeric: true });

/** What the run changed, or the open step did. */
export function Changes(): ReactNode {
  const { state, opened, select } = usePlanPage();
  const step = findContent(state.graph, opened ?? '');
  const { data, error } = useChanges({ step: step?.uid, parts: true });
  const [layout, setLayout] = useDraft('diff-layout');
  const [undoing, setUndoing] = useState<ChangeScope>();
  const [isNarrow, mayDecide] = [useIsNarrow(), useMayDecide()];
  const isSplit = layout === 'split' && !isNarrow;
  const offPlan = useMemo(
    () => new Set(strayFiles(state).map(({ path }) => path)),
    [state.observed.work, state.content],
  );
  const files = data?.files ?? [];
  const [filter, setFilter] = useState('');
  const hasFilter = files.length > MOST_UNFILTERED;
  const wanted = hasFilter ? filter.trim().toLowerCase() : '';
  const shown = files
    .filter(({ path, from = '' }) => `${path}\n${from}`.toLowerCase().includes(wanted))
    .sort((a, b) => BY_NAME.compare(a.path, b.path));
  const stray = new Set(files.flatMap(({ path, planned }) => (!planned && offPlan.has(path) ? path : [])));
  const tree = files.length > 1 && (
    <>
      {hasFilter && (
        <div className="sticky top-0 bg-surface py-2">
          <input
            type="search"
            aria-label="Filter files"
            placeholder="Filter files"
            className={`${CONTROL_CLASS} h-7 text-xs max-md:h-9`}
            value={filter}
            onChange={({ target }) => setFilter(target.value)}
          />
        </div>
      )}
      <FileTree
        files={shown}
        offPlan={stray}
        onPick={(path) => document.getElementById(cardId(path))?.scrollIntoView()}
      />
    </>
  );

  return (
    <section aria-label="Changes" className="@container flex min-h-0 flex-1 flex-col bg-surface">
      <div className="flex h-10 shrink-0 items-center gap-2 border-b pr-2 pl-5 max-md:h-12 max-md:pl-3">
        <h2 className="truncate font-medium">{step ? `Step ${step.id}` : 'The whole run'}</h2>
        {data && (
          <span className="shrink-0 text-xs text-muted">
            {wanted && `${numeral(shown.length)} of `}
            {counted(files.length, 'file')}
          </span>
        )}
        <Counts {...totalOf(shown)} />
        <div className="ml-auto flex items-center">
          {step && (
            <Button variant="quiet" size="small" onClick={() => select(null)}>
              Show all
            </Button>
          )}
          {!isNarrow && (
            <Button variant="quiet" size="small" onClick={() => setLayout(isSplit ? '' : 'split')}>
              {isSplit ? <Rows2 className="size-3.5!" /> : <Columns2 className="size-3.5!" />}
              {isSplit ? 'Unified' : 'Side by side'}
            </Button>
          )}
          {mayDecide && files.length > 0 && (
            <Button variant="quiet" size="small" onClick={() => setUndoing({ step: step?.uid })}>
              <Undo2 className="size-3.5!" />
              Undo…
            </Button>
          )}
        </div>
      </div>
      <div className="flex min-h-0 flex-1">
        {tree && (
          <nav
            aria-label="Changed files"
            className={`w-48 shrink-0 overflow-y-auto border-r p-2 @max-3xl:hidden @6xl:w-64 ${hasFilter ? 'pt-0' : ''}`}
          >
            {tree}
          </nav>
        )}
        <div key={step?.uid} className="min-w-0 flex-1 space-y-3 overflow-y-auto p-3">
          {step && (
            <div className="px-2">
              <h3 className="font-semibold">
                <Title text={step.title} />
              </h3>
              {step.description && (
                // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
                <div tabIndex={0} className="mt-1 max-h-48 overflow-y-auto">
                  <Prose text={step.description} />
                </div>
              )}
            </div>
          )}
          {error && <Callout tone="danger">{explain(error)}</Callout>}
          {!data && !error && <Loading label="Loading the changes" />}
          {data && <NotCovered {...data} />}
          {data && <DoneUndos undos={data.undos.filter((undo) => !step || undo.step === step.id)} all={data.undos} />}
          {tree && (
            <details className="[&[open]>summary>svg]:rotate-90 rounded-lg border @3xl:hidden">
              <summary className="flex cursor-pointer items-center gap-1.5 p-2 font-medium">
                <ChevronRight className="size-3.5 text-muted" />
                Go to a file
              </summary>
              <div className="max-h-72 overflow-y-auto px-2 pb-2">{tree}</div>
            </details>
          )}
          {data && files.length === 0 && (
            <Screen icon={FileDiff} title="No changes">
              {step ? 'No file stands changed by this step.' : 'Files appear here as the agent changes them.'}
            </Screen>
          )}
          {files.length > 0 && shown.length === 0 && <p className="px-2 text-muted">No file's path has that text.</p>}
          {shown.map((file) => (
            <FileCard
              key={`${file.from} ${file.path}`}
              file={file}
              isSplit={isSplit}
              isOffPlan={stray.has(file.path)}
              onUndo={mayDecide ? () => setUndoing({ step: step?.uid, path: file.path }) : undefined}
            />
          ))}
        </div>
      </div>
      {undoing && <UndoDialog scope={undoing} onClose={() => setUndoing(undefined)} />}
    </section>
  );
}
