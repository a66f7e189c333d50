import { memo, type ReactNode, useEffect } from 'react';
import { create } from 'zustand';

/** The renderer is a sixth of a plan page's script, so the graph is drawn before it is loaded. */
const useRenderer = create<{ render?: (text: string) => string }>(() => ({}));

function loadRenderer(): void {
  if (useRenderer.getState().render) return;
  import('./markdown.ts').then(
    ({ markdown }) => useRenderer.setState({ render: (text) => markdown.render(text) }),
    // The text is on the page already, as it was written.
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
