import { defaultKeymap } from '@codemirror/commands';
import { defineLanguageFacet, HighlightStyle, Language, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { type Extension, Transaction } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { parser } from '@lezer/markdown';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Callout } from '../../../ui/Callout.tsx';
import { usePlanPage } from '../../context/plan-page.ts';
import { type EditSession, MOST_CHECKED_WHILE_TYPING } from '../../draft/edit-session.ts';
import { type Remark, SourceText } from './source-text.ts';

const PAUSE_MS = { small: 150, large: 1000 };

const LOOK = [
  new Language(defineLanguageFacet(), parser, [], 'markdown').extension,
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.heading, tags.strong], fontWeight: '650' },
      { tag: tags.processingInstruction, color: 'var(--color-accent)' },
      { tag: tags.quote, color: 'var(--color-muted)' },
    ]),
  ),
  EditorView.theme({
    '&': { height: '100%', fontSize: '12px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '20px', fontVariantLigatures: 'none' },
    '.cm-content': { caretColor: 'var(--color-ink)', paddingBlock: '10px' },
    '.cm-line': { unicodeBidi: 'plaintext' },
    '.cm-gutters': { background: 'var(--color-surface)', color: 'var(--color-muted)', border: 'none' },
    '.cm-activeLine': { background: 'color-mix(in srgb, var(--color-accent) 8%, transparent)' },
    '.cm-tooltip': { background: 'var(--color-raised)', border: '1px solid var(--color-line)', maxWidth: '24rem' },
  }),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ 'aria-label': 'Plan source', tabindex: '0' }),
  lineNumbers(),
  lintGutter(),
  highlightActiveLine(),
];

/** The text has no history of its own: undo and redo are the draft's. */
function keysFor(session: EditSession): Extension {
  const handled = (act: () => void) => (): boolean => {
    act();
    return true;
  };
  const [undo, redo] = [handled(() => session.undo()), handled(() => session.redo())];
  return keymap.of([{ key: 'Mod-z', run: undo, shift: redo }, { key: 'Mod-y', run: redo }, ...defaultKeymap]);
}

const cursorLine = ({ state }: EditorView): number => state.doc.lineAt(state.selection.main.head).number;

/** Replaces only the part that differs, so the cursor and the scroll stay. */
function rewrite(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (tail < most - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changes = { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
  view.dispatch({ changes, annotations: Transaction.remote.of(true) });
}

export function SourceEditor({ session }: { session: EditSession }): ReactNode {
  const { selected, select } = usePlanPage();
  const host = useRef<HTMLDivElement>(null);
  const mounted = useRef<{ view: EditorView; source: SourceText }>(null);
  const [errors, setErrors] = useState<{ remarks: Remark[]; isRefused: boolean }>({ remarks: [], isRefused: false });
  const choose = useEffectEvent(
    (uid: string | undefined) => uid && uid !== selected && innerWidth >= 768 && select(uid),
  );

  useEffect(() => {
    const source = new SourceText(session);
    let timer: number | undefined;
    let isReading = false;
    // The plan changed elsewhere while the text could not be rewritten.
    let isBehind = Boolean(session.now.draft.source);
    const annotate = (): void => {
      const { doc } = view.state;
      const remarks = source.remarks();
      const diagnostics = remarks.map(({ line, severity, message }) => {
        const { from, to } = doc.line(Math.min(line, doc.lines));
        return { from, to, severity, message };
      });
      view.dispatch(setDiagnostics(view.state, diagnostics));
      setErrors({
        remarks: remarks.filter(({ severity }) => severity === 'error'),
        isRefused: source.refusals.length > 0,
      });
    };
    const read = (): void => {
      if (timer === undefined) return;
      clearTimeout(timer);
      timer = undefined;
      const text = view.state.doc.toString();
      isReading = true;
      const taken = source.read(text, cursorLine(view));
      isReading = false;
      if (taken !== text) rewrite(view, taken);
      if (isBehind) follow();
      annotate();
      if (view.hasFocus && source.refusals.length === 0) choose(source.stepOn(cursorLine(view)));
    };
    const readSoon = (): void => {
      clearTimeout(timer);
      const isLarge = session.saved.content.steps.length > MOST_CHECKED_WHILE_TYPING;
      timer = window.setTimeout(() => (view.composing ? readSoon() : read()), PAUSE_MS[isLarge ? 'large' : 'small']);
    };
    const view: EditorView = new EditorView({
      parent: host.current ?? undefined,
      doc: source.write(),
      extensions: [
        LOOK,
        keysFor(session),
        EditorView.updateListener.of(({ docChanged, selectionSet, transactions }) => {
          if (transactions.some((each) => each.annotation(Transaction.remote))) return;
          if (docChanged) readSoon();
          else if (selectionSet && timer === undefined) choose(source.stepOn(cursorLine(view)));
        }),
      ],
    });
    if (session.now.draft.source) readSoon();
    mounted.current = { view, source };
    annotate();
    view.focus();
    view.contentDOM.addEventListener('blur', read);
    addEventListener('pagehide', read, true);
    session.readSource = read;
    function follow(): void {
      if (isReading) return;
      const unread = session.now.draft.source;
      isBehind = timer !== undefined || unread?.text === view.state.doc.toString();
      if (isBehind) return;
      rewrite(view, source.write());
      annotate();
      if (unread) readSoon();
    }
    const unsubscribe = session.store.subscribe(({ draft }, before) => draft !== before.draft && follow());
    return () => {
      unsubscribe();
      read();
      session.readSource = undefined;
      removeEventListener('pagehide', read, true);
      view.destroy();
    };
  }, [session]);

  const goTo = (line: number | undefined): void => {
    const view = mounted.current?.view;
    if (!view || !line) return;
    const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    view.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: 'nearest', yMargin: 120 }),
      annotations: Transaction.remote.of(true),
    });
  };
  useEffect(() => {
    if (!mounted.current?.view.hasFocus) goTo(mounted.current?.source.lineOf(selected));
  }, [selected]);

  const [first] = errors.remarks;
  return (
    <>
      <div ref={host} className="min-h-0 flex-1" />
      {first && (
        <div className="border-t p-2">
          <Callout tone="danger">
            <p>
              <button
                type="button"
                className="font-medium underline"
                onClick={() => {
                  goTo(first.line);
                  mounted.current?.view.focus();
                }}
              >
                Line {first.line}
              </button>
              : {first.message.replace(/^Line \d+: /, '')}
            </p>
            {errors.isRefused && <p className="text-muted">The graph shows the last text that could be read.</p>}
          </Callout>
        </div>
      )}
    </>
  );
}
