// Maps quoted text to and from its position in the rendered document.

/** The document's text nodes, without its buttons and fields, and without the comments that quote it. */
function textsIn(article: HTMLElement): Text[] {
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) {
    const { currentNode } = walker;
    if (!currentNode.parentElement?.closest('button, textarea, [data-comment]')) texts.push(currentNode as Text);
  }
  return texts;
}

export function quoteOf(article: HTMLElement, range: Range): string {
  const part = (text: Text): string =>
    text.data.slice(
      text === range.startContainer ? range.startOffset : 0,
      text === range.endContainer ? range.endOffset : undefined,
    );
  const within = range.commonAncestorContainer;
  const texts = within instanceof Text ? [within] : textsIn(article).filter((text) => range.intersectsNode(text));
  return texts.map(part).join('').replace(/\s+/g, ' ').trim();
}

/** Where each step's text starts: its section, or the line that holds its button. */
function startsOfSteps(article: HTMLElement): { uid: string; start: Element }[] {
  return [...article.querySelectorAll<HTMLElement>('[data-step-uid]')].map((marker) => ({
    uid: marker.dataset.stepUid ?? '',
    start: marker.matches('button') ? (marker.parentElement ?? marker) : marker,
  }));
}

function isAtOrAfter(node: Node, start: Element): boolean {
  return (start.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0 || start === node;
}

/** The uid of the last step that starts before this place. */
export function stepBefore(article: HTMLElement, node: Node): string | undefined {
  return startsOfSteps(article).findLast(({ start }) => isAtOrAfter(node, start))?.uid;
}

/** Where a quote first stands, from the start of its step if it has one. */
export function rangeOf(article: HTMLElement, quote: string, step: string | undefined): Range | undefined {
  const start = startsOfSteps(article).find(({ uid }) => uid === step)?.start;
  if (step && !start) return undefined;
  const texts = textsIn(article).filter((text) => !start || isAtOrAfter(text, start));
  const whole = texts.map(({ data }) => data).join('');
  const placeOf = (index: number): [Node, number] => {
    let rest = index;
    for (const text of texts) {
      if (rest <= text.length) return [text, rest];
      rest -= text.length;
    }
    return [article, 0];
  };
  const match = new RegExp(quote.replace(/[^\w\s]/g, '\\$&').replace(/\s+/g, '\\s*')).exec(whole);
  if (!match) return undefined;
  const range = new Range();
  range.setStart(...placeOf(match.index));
  range.setEnd(...placeOf(match.index + match[0].length));
  return range;
}
