import { createContext, memo, type ReactNode, use, useEffect, useMemo, useRef } from 'react';
import { create } from 'zustand';

/** The Markdown renderer is large, so it is loaded on first use. */
const useRenderer = create<{ render?: (text: string) => string }>(() => ({}));

function loadRenderer(): void {
  if (useRenderer.getState().render) return;
  import('./markdown.ts').then(
    ({ markdown }) => useRenderer.setState({ render: (text) => markdown.render(text) }),
    // If loading fails, the text stays visible as plain text.
    () => undefined,
  );
}

/** Highlights and draws the code blocks under an element. An exported file goes without, to stay small. */
export const CodeRenderer = createContext<((root: HTMLElement) => void) | null>(null);

function MarkdownText({ text }: { text: string }): ReactNode {
  const { render } = useRenderer();
  const renderCode = use(CodeRenderer);
  const root = useRef<HTMLDivElement>(null);
  // The renderer escapes all of the text's own HTML.
  const html = useMemo(() => render && { __html: render(text) }, [render, text]);
  useEffect(loadRenderer, []);
  useEffect(() => {
    if (root.current) renderCode?.(root.current);
  }, [html, renderCode]);
  if (!html) return <div className="prose whitespace-pre-wrap">{text}</div>;
  return <div ref={root} className="prose" dangerouslySetInnerHTML={html} />;
}

export const Prose = memo(MarkdownText);
