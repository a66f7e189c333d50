// Maps quoted text to and from its position in the rendered document.

/** The document's text nodes, without the step buttons inserted into it. */
function textsIn(article: HTMLElement): Text[] {
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode())
    if (!walker.currentNode.parentElement?.matches('button')) texts.push(walker.currentNode as Text);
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

/** The first occurrence of each quote. */
export function rangesOf(article: HTMLElement, quotes: readonly string[]): Range[] {
  const texts = textsIn(article);
  const whole = texts.map(({ data }) => data).join('');
  const placeOf = (index: number): [Node, number] => {
    let rest = index;
    for (const text of texts) {
      if (rest <= text.length) return [text, rest];
      rest -= text.length;
    }
    return [article, 0];
  };
  return quotes.flatMap((quote) => {
    const match = new RegExp(quote.replace(/[^\w\s]/g, '\\$&').replace(/\s+/g, '\\s+')).exec(whole);
    if (!match) return [];
    const range = new Range();
    range.setStart(...placeOf(match.index));
    range.setEnd(...placeOf(match.index + match[0].length));
    return range;
  });
}
