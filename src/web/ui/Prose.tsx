import { memo, type ReactNode, useEffect } from 'react';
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

function MarkdownText({ text }: { text: string }): ReactNode {
  const { render } = useRenderer();
  useEffect(loadRenderer, []);
  if (!render) return <div className="prose whitespace-pre-wrap">{text}</div>;
  // The renderer escapes all of the text's own HTML.
  return <div className="prose" dangerouslySetInnerHTML={{ __html: render(text) }} />;
}

export const Prose = memo(MarkdownText);
