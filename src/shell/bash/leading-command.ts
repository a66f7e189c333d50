import { forEachChild, parse, type SyntaxNode } from 'unbash';

export interface PlacedWord {
  /** With its quoting taken off. Variables stay as written. */
  value: string;
  start: number;
  end: number;
}

const QUOTED_OR_ESCAPED = /\\.|'[^']*'|"(?:[^"\\]|\\.)*"|(["'])/gs;

/** A command that is quoted within another ends at the quote that it did not open. */
function beforeOpenQuote(text: string): string {
  for (const match of text.matchAll(QUOTED_OR_ESCAPED)) if (match[1]) return text.slice(0, match.index);
  return text;
}

function firstCommand(node: SyntaxNode): Extract<SyntaxNode, { type: 'Command' }> | undefined {
  if (node.type === 'Command') return node;
  let found: ReturnType<typeof firstCommand>;
  forEachChild(node, (child) => {
    found ??= firstCommand(child);
  });
  return found;
}

/** The words of the command that a text starts with. What follows that command need not be shell. */
export function leadingCommand(text: string): PlacedWord[] {
  try {
    const command = firstCommand(parse(beforeOpenQuote(text)));
    if (!command?.name) return [];
    return [command.name, ...command.args].map((word) => ({
      value: word.type === 'Word' ? word.value : word.text,
      start: word.pos,
      end: word.end,
    }));
  } catch {
    // It is nested beyond the stack.
    return [];
  }
}
