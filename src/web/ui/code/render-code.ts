/** Longer blocks stay plain, because both libraries run on the page's own thread. */
const LONGEST = { highlighted: 50_000, drawn: 6000 };

/** Highlights the fenced code under `root`, and draws its Mermaid. Each library loads when a block first needs it. */
export function renderCode(root: HTMLElement): void {
  for (const code of root.querySelectorAll<HTMLElement>('pre > code[class^="language-"]:not([data-rendered])')) {
    code.toggleAttribute('data-rendered');
    // A block that cannot be rendered stays readable as it is.
    renderBlock(code).catch(() => undefined);
  }
}

async function renderBlock(code: HTMLElement): Promise<void> {
  const language = code.className.slice('language-'.length).toLowerCase();
  const { length } = code.textContent;
  if (language === 'mermaid') {
    if (length <= LONGEST.drawn) (await import('./diagram.ts')).drawDiagram(code);
  } else if (length <= LONGEST.highlighted) (await import('./highlight.ts')).highlight(code, language);
}
