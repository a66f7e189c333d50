import { memo, type ReactNode } from 'react';
import { markdown } from './markdown.ts';

function MarkdownText({ text }: { text: string }): ReactNode {
  // The renderer escapes all of the text's own HTML.
  return <div className="prose" dangerouslySetInnerHTML={{ __html: markdown.render(text) }} />;
}

export const Prose = memo(MarkdownText);
