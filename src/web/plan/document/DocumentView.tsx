import { useQuery } from '@tanstack/react-query';
import { type MouseEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { callServer } from '../../session/session.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { FailureScreen } from '../../ui/CrashGuard.tsx';
import { renderCode } from '../../ui/code/render-code.ts';
import { Loading } from '../../ui/Screen.tsx';
import { PassageComments } from '../comments/PassageComments.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { useHasEdits } from '../draft/slots.tsx';
import { renderDocument, renderVerbatim } from './render-document.ts';

const DATA_FORMATS = [
  'json',
  'decompose-json',
  'mission',
  'openclaw',
  'csv',
  'taskmaster',
  'beads',
  'task-list',
  'mermaid',
];

/** The text as it was submitted; a data file opens written out as Markdown. */
export function DocumentView(): ReactNode {
  const { state } = usePlanPage();
  const texts = state.revisions.filter(({ source }) => source);
  const latest = texts.at(-1);
  const hasEdits = useHasEdits();
  // A new submission resets the choice, so that an old text is not mistaken for the one being approved.
  const [choice, setChoice] = useState({ among: 0, revision: 0 });
  const shown = (choice.among === texts.length && texts.find(({ revision }) => revision === choice.revision)) || latest;
  const { hash, format } = (shown !== latest && shown?.source) || state.source;
  const [wantsFile, setWantsFile] = useState(false);
  const isData = DATA_FORMATS.includes(format);
  const writtenOut = isData && !wantsFile;
  const { data, error } = useQuery({
    queryKey: ['source', state.id, writtenOut ? state.revision : hash],
    queryFn: ({ signal }) =>
      callServer(async (client) =>
        writtenOut
          ? { text: await client.export(state.id, 'markdown', { signal }) }
          : client.source(state.id, hash, { signal }),
      ),
  });

  if (error) return <FailureScreen title="The document could not be loaded" error={error} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section aria-label="Document" tabIndex={0} className="flex-1 overflow-y-auto bg-surface -outline-offset-2">
      <div className="mx-auto max-w-3xl space-y-4 px-4 py-5 md:px-10 md:py-8">
        {isData && (
          <p className="flex items-center justify-between gap-3 text-muted">
            {writtenOut ? `Written out from a ${format} file.` : 'The file as it was submitted.'}
            <Button size="small" onClick={() => setWantsFile(!wantsFile)}>
              {writtenOut ? 'Show the file' : 'Show as a document'}
            </Button>
          </p>
        )}
        {!writtenOut && texts.length > 1 && (
          <label className="flex items-center gap-2 text-muted">
            Text submitted for
            <select
              className="h-7 rounded-md border border-line-strong bg-surface px-1.5 text-ink"
              value={shown?.revision}
              onChange={({ target }) => setChoice({ among: texts.length, revision: Number(target.value) })}
            >
              {texts.map(({ revision }) => (
                <option key={revision} value={revision}>
                  revision {revision}
                </option>
              ))}
            </select>
          </label>
        )}
        {!writtenOut && shown && (shown.partial || shown.revision !== state.revision) && (
          <Callout tone="neutral" still>
            {shown.revision === state.revision
              ? 'This text holds only the steps that changed.'
              : 'The plan has changed since this text was submitted.'}{' '}
            The Plan tab shows the whole plan as it now stands.
          </Callout>
        )}
        {hasEdits && (
          <Callout tone="neutral" still>
            This text lacks your unsaved edits. The Plan tab shows them.
          </Callout>
        )}
        {data ? (
          <MarkedText text={data.text} verbatim={isData && wantsFile} />
        ) : (
          <Loading label="Loading the document" />
        )}
      </div>
    </section>
  );
}

function MarkedText({ text, verbatim }: { text: string; verbatim: boolean }): ReactNode {
  const { state, selected, select } = usePlanPage();
  const { steps } = state.content;
  const html = useMemo(
    () => ({ __html: verbatim ? renderVerbatim(text) : renderDocument(text, steps) }),
    [text, verbatim, steps],
  );
  const article = useRef<HTMLElement>(null);

  useEffect(() => {
    const button = selected ? article.current?.querySelector(`[data-step-uid="${CSS.escape(selected)}"]`) : null;
    button?.setAttribute('aria-pressed', 'true');
    button?.scrollIntoView({ block: 'nearest' });
    return () => button?.setAttribute('aria-pressed', 'false');
  }, [selected, html]);

  useEffect(() => {
    if (article.current) renderCode(article.current);
  }, [html]);

  function selectClicked({ target }: MouseEvent): void {
    if (!(target instanceof HTMLElement) || !target.dataset.stepUid) return;
    select(target.dataset.stepUid);
  }

  return (
    <div className="relative">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the clicks come from real buttons inside it */}
      <article ref={article} className="prose prose-document" onClick={selectClicked} dangerouslySetInnerHTML={html} />
      <PassageComments article={article} text={html} />
    </div>
  );
}
