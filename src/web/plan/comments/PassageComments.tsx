import { MessageSquarePlus } from 'lucide-react';
import { type ReactNode, type RefObject, useEffect, useState } from 'react';
import type { StepContent } from '../../../plan/model/step-fields.ts';
import { clipped } from '../../../plan/text/wording.ts';
import { useCommands } from '../../commands/registry.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { useMayComment } from './Comments.tsx';
import { Composer } from './Composer.tsx';
import { quoteOf, rangesOf } from './passages.ts';

const LONGEST_QUOTE = 2000;
const BUTTON_WIDTH = 200;

interface Selected {
  quote: string;
  top: number;
  left: number;
}

function selectedIn(article: HTMLElement | null): Selected | null {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  const frame = article?.parentElement?.getBoundingClientRect();
  if (!article || !range || !frame || range.collapsed || !article.contains(range.startContainer)) return null;
  const quote = clipped(quoteOf(article, range), LONGEST_QUOTE);
  const { bottom, left } = range.getBoundingClientRect();
  return quote
    ? { quote, top: bottom - frame.top + 8, left: Math.min(left - frame.left, frame.width - BUTTON_WIDTH) }
    : null;
}

/** The step that a passage belongs to, where only one has those words. */
function stepQuoted(steps: readonly StepContent[], quote: string): string | undefined {
  const owners = steps.filter(({ title, description }) => `${title} — ${description}`.includes(quote));
  return owners.length === 1 ? owners[0]?.uid : undefined;
}

/** Marks the commented passages of `article`, which shows `text`, and offers to comment on a selection in it. */
export function PassageComments({
  article,
  text,
}: {
  article: RefObject<HTMLElement | null>;
  text: object;
}): ReactNode {
  const { state, log } = usePlanPage();
  const mayComment = useMayComment();
  const [selected, setSelected] = useState<Selected | null>(null);
  const [quote, setQuote] = useState<string | null>(null);

  useEffect(() => {
    const follow = (): void => setSelected(selectedIn(article.current));
    document.addEventListener('selectionchange', follow);
    return () => document.removeEventListener('selectionchange', follow);
  }, [article]);

  useEffect(() => {
    const quotes = state.comments.flatMap((comment) => (comment.state === 'open' && comment.quote) || []);
    if (!article.current || quotes.length === 0 || !CSS.highlights) return;
    CSS.highlights.set('commented', new Highlight(...rangesOf(article.current, quotes)));
    return () => void CSS.highlights.delete('commented');
  }, [article, text, state.comments]);

  const label = 'Comment on the passage';
  const begin = (): void => setQuote(selected?.quote ?? null);
  const offered = mayComment && selected !== null;
  useCommands([{ label, group: 'Decide', icon: MessageSquarePlus, shortcut: 'm', available: offered, run: begin }]);

  if (quote) {
    const step = stepQuoted(log.contents.get(state.revision)?.steps ?? [], quote);
    return (
      <Dialog title={label} description={`“${clipped(quote, 300)}”`} onClose={() => setQuote(null)}>
        <Composer label="Your comment" about={{ quote, step }} onSent={() => setQuote(null)} />
      </Dialog>
    );
  }
  return (
    offered && (
      <Button
        className="absolute shadow-overlay select-none"
        style={{ top: selected.top, left: selected.left }}
        // A press would otherwise end the selection before the click comes.
        onMouseDown={(event) => event.preventDefault()}
        onClick={begin}
      >
        <MessageSquarePlus />
        {label}
      </Button>
    )
  );
}
