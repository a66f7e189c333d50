import { MessageSquarePlus, Replace, Strikethrough } from 'lucide-react';
import { type ReactNode, type RefObject, useEffect, useState } from 'react';
import { STEP_TEXT_FIELDS, type StepContent } from '../../../plan/model/step-fields.ts';
import { clipped, lettersOf } from '../../../plan/text/wording.ts';
import { useCommands } from '../../commands/registry.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { isTypingIn } from '../../ui/keys.ts';
import { usePlanPage } from '../context/plan-page.ts';
import { useServerCall } from '../context/useServerCall.ts';
import { CommentCard, useMayComment } from './Comments.tsx';
import { Composer } from './Composer.tsx';
import { quoteOf, rangeOf, stepBefore } from './passages.ts';
import { REPLACE, STRIKE, type Subject, sendComment } from './typed-comments.ts';

const LONGEST_QUOTE = 2000;
const TOOLS_WIDTH = 320;

interface Selected {
  quote: string;
  /** The uid of the step under whose heading it stands. */
  under: string | undefined;
  top: number;
  left: number;
}

function selectedIn(article: HTMLElement | null): Selected | null {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  const frame = article?.parentElement?.getBoundingClientRect();
  if (!article || !range || !frame || range.collapsed || !article.contains(range.startContainer)) return null;
  const quote = clipped(quoteOf(article, range), LONGEST_QUOTE);
  if (!quote || isTypingIn(document.activeElement)) return null;
  const { bottom, left } = range.getBoundingClientRect();
  return {
    quote,
    under: stepBefore(article, range.startContainer),
    top: bottom - frame.top + 8,
    left: Math.max(0, Math.min(left - frame.left, frame.width - TOOLS_WIDTH)),
  };
}

/** The step that a passage belongs to. Text after a step may be the plan's own, so the step must have those words. */
function stepQuoted(steps: readonly StepContent[], { quote, under }: Selected): string | undefined {
  const step = steps.find(({ uid }) => uid === under);
  const text = STEP_TEXT_FIELDS.map((field) => step?.[field]).join('');
  return lettersOf(text).includes(lettersOf(quote.slice(0, 40))) ? step?.uid : undefined;
}

function useMarkedPassages(article: RefObject<HTMLElement | null>, text: object): void {
  const { comments } = usePlanPage().state;
  useEffect(() => {
    const root = article.current;
    const open = comments.filter(({ state, quote }) => state === 'open' && quote);
    if (!root || open.length === 0 || !CSS.highlights) return;
    let frame = 0;
    const mark = (): void => {
      const marks = { commented: new Highlight(), struck: new Highlight() };
      for (const { quote = '', step, text: said } of open) {
        const range = rangeOf(root, quote, step);
        if (range) marks[said === STRIKE || said.startsWith(REPLACE) ? 'struck' : 'commented'].add(range);
      }
      for (const [name, highlight] of Object.entries(marks)) CSS.highlights.set(name, highlight);
    };
    mark();
    // Highlighted code and an opened step bring new text nodes.
    const changes = new MutationObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(mark);
    });
    changes.observe(root, { childList: true, subtree: true });
    return () => {
      changes.disconnect();
      cancelAnimationFrame(frame);
      CSS.highlights.clear();
    };
  }, [article, text, comments]);
}

/** The `seq`s of the open comments whose passage was last clicked. */
function useClickedComments(article: RefObject<HTMLElement | null>): [number[], () => void] {
  const { comments } = usePlanPage().state;
  const [clicked, setClicked] = useState<number[]>([]);
  useEffect(() => {
    const root = article.current;
    if (!root) return;
    const open = ({ clientX: x, clientY: y, target }: MouseEvent): void => {
      if (!getSelection()?.isCollapsed || (target as Element).closest('a, input, textarea')) return;
      const isUnder = ({ left, right, top, bottom }: DOMRect): boolean =>
        x >= left && x <= right && y >= top && y <= bottom;
      const found = comments.filter(
        ({ state, quote, step }) =>
          state === 'open' && quote && [...(rangeOf(root, quote, step)?.getClientRects() ?? [])].some(isUnder),
      );
      if (found.length > 0) setClicked(found.map(({ seq }) => seq));
    };
    root.addEventListener('click', open);
    return () => root.removeEventListener('click', open);
  }, [article, comments]);
  return [clicked, () => setClicked([])];
}

/** Marks the commented passages of `article`, which shows `text`, and offers what can be said about a selection in it. */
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
  const [writing, setWriting] = useState<Subject | null>(null);
  const striking = useServerCall(() => getSelection()?.removeAllRanges());
  const [clicked, closeClicked] = useClickedComments(article);
  useMarkedPassages(article, text);
  useEffect(() => {
    const follow = (): void => setSelected(selectedIn(article.current));
    document.addEventListener('selectionchange', follow);
    return () => document.removeEventListener('selectionchange', follow);
  }, [article]);

  const subject = (kind: Subject['kind']): Subject | null =>
    selected && {
      kind,
      quote: selected.quote,
      step: stepQuoted(log.contents.get(state.revision)?.steps ?? [], selected),
    };
  const strike = (): void => {
    if (!striking.isPending)
      striking.mutate((client) => sendComment(client, state.id, { ...subject('comment'), text: STRIKE }));
  };
  const tools = [
    {
      label: 'Comment on the passage',
      word: 'Comment',
      icon: MessageSquarePlus,
      shortcut: 'm',
      run: () => setWriting(subject('comment')),
    },
    { label: 'Replace the passage', word: 'Replace', icon: Replace, run: () => setWriting(subject('replacement')) },
    { label: 'Strike the passage', word: 'Strike', icon: Strikethrough, run: strike },
  ];
  const offered = mayComment && selected !== null;
  useCommands(tools.map((tool) => ({ ...tool, group: 'Decide', available: offered })));

  const read = state.comments.filter(({ seq }) => clicked.includes(seq));
  if (read.length > 0) {
    return (
      <Dialog title="Comments on this passage" description="The agent gets those that are open." onClose={closeClicked}>
        <div className="space-y-2">
          {read.map((comment) => (
            <CommentCard key={comment.seq} comment={comment} linked={false} />
          ))}
        </div>
      </Dialog>
    );
  }
  if (writing) {
    const [title, label] =
      writing.kind === 'replacement'
        ? ['Suggest other words', 'Your words']
        : ['Comment on the passage', 'Your comment'];
    const close = (): void => setWriting(null);
    return (
      <Dialog title={title} description={`“${clipped(writing.quote ?? '', 300)}”`} onClose={close}>
        <Composer label={label} about={writing} onSent={close} />
      </Dialog>
    );
  }
  if (!offered) return null;
  return (
    <div
      className="absolute z-10 rounded-lg border bg-raised p-0.5 shadow-overlay select-none"
      style={{ top: selected.top, left: selected.left }}
    >
      {tools.map(({ label, word, icon: Icon, run }) => (
        // A press would otherwise end the selection before the click comes.
        <Button
          key={label}
          variant="quiet"
          aria-label={label}
          onMouseDown={(event) => event.preventDefault()}
          onClick={run}
        >
          <Icon />
          {word}
        </Button>
      ))}
      {striking.error && <Callout tone="danger">{explain(striking.error)}</Callout>}
    </div>
  );
}
