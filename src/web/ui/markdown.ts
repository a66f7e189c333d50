// Plans are written by models that read the open web. Their HTML stays text, and nothing is loaded for them.
import MarkdownIt from 'markdown-it';

export const markdown = new MarkdownIt({ html: false, linkify: true, breaks: true });

const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;
const OUTSIDE_LINK = /^(https?:\/\/|mailto:)/i;

// A link definition would vanish from the page, and with it text that the agent will read.
markdown.disable('reference');

// File names such as `setup.py` look like hosts.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

function openLink(href: string): string {
  const address = escapeHtml(href);
  // A relative link points into the agent's repository, which this page cannot reach.
  if (!OUTSIDE_LINK.test(href)) return `<a title="${address}">`;
  return `<a href="${address}" title="${address}" target="_blank" rel="noopener noreferrer nofollow">`;
}

rules.link_open = (tokens, index) => openLink(String(tokens[index]?.attrGet('href') ?? ''));

rules.image = (tokens, index) => {
  const image = tokens[index];
  const address = escapeHtml(String(image?.attrGet('src') ?? ''));
  return `<em title="${address}">[image: ${escapeHtml(image?.content ?? '') || address}]</em>`;
};

/** A line this long was wrapped by its writer, where a shorter one was ended on purpose. */
const WRAPPED_LINE = 70;

markdown.core.ruler.push('join_wrapped_lines', ({ tokens }) => {
  for (const { content, children } of tokens) {
    const lines = content.split('\n');
    const breaks = children?.filter(({ type }) => type === 'softbreak' || type === 'hardbreak') ?? [];
    if (breaks.length !== lines.length - 1) continue;
    breaks.forEach((token, at) => {
      // A line that opens with a bold label, as "**File:** a.ts", is a field of its own.
      const isWrapped = (lines[at]?.length ?? 0) >= WRAPPED_LINE && !lines[at + 1]?.trimStart().startsWith('**');
      token.meta = { isWrapped };
    });
  }
});

rules.softbreak = (tokens, index) => (tokens[index]?.meta?.isWrapped ? '\n' : '<br>\n');

// The page has the one first-level heading.
markdown.core.ruler.push('lower_headings', ({ tokens }) => {
  for (const token of tokens) if (token.tag === 'h1') token.tag = 'h2';
});
