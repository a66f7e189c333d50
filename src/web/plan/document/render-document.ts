// The submitted text as HTML, with a button on the line where each step stands. A plan does not record
// lines, as they differ with each text, so a step is found by its title.
import MarkdownIt, { type Token } from 'markdown-it';
import { appendTo } from '../../../plan/model/graph.ts';
import type { StepContent } from '../../../plan/model/step-fields.ts';
import { markdown } from '../../ui/markdown.ts';

type NamedStep = Pick<StepContent, 'uid' | 'id' | 'title'>;

interface Line {
  words: string[];
  /** The ordinal of the list item that it opens. */
  ordinal: string;
  isHeading: boolean;
  /** Puts a token at the line's end. */
  append: (token: Token) => void;
}

/** As in "Task 2.1 [P]", before the title. */
const MOST_LABEL_WORDS = 5;
const MOST_TITLE_WORDS = 24;

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function* linesIn(tokens: Token[]): Generator<Line> {
  for (const [position, { children }] of tokens.entries()) {
    if (!children) continue;
    const isHeading = tokens[position - 1]?.type === 'heading_open';
    const item = tokens[position - 2];
    let ordinal = item?.type === 'list_item_open' ? item.info : '';
    let text = '';
    for (const token of [...children, undefined]) {
      if (token && !token.type.endsWith('break')) {
        text += token.content;
        continue;
      }
      const append = (added: Token): void => {
        children.splice(token ? children.indexOf(token) : children.length, 0, added);
      };
      yield { words: wordsOf(text), ordinal, isHeading, append };
      ordinal = '';
      text = '';
    }
  }
}

/** Prose may repeat a title, so each step takes the line that looks most like a step heading. */
function findLines(tokens: Token[], steps: readonly NamedStep[]): Map<NamedStep, { line: Line; score: number }> {
  const byTitle = new Map<string, NamedStep[]>();
  const openings = new Set<string>();
  for (const step of steps) {
    const words = wordsOf(step.title).slice(0, MOST_TITLE_WORDS);
    openings.add(words[0] ?? '');
    appendTo(byTitle, words.join(' '), step);
  }

  const found = new Map<NamedStep, { line: Line; score: number }>();
  for (const line of linesIn(tokens)) {
    const { words } = line;
    const match = matchTitle(words, byTitle, openings);
    if (!match) continue;
    const label = [line.ordinal, ...words.slice(0, match.start)].join(' ');
    const likeness = Number(line.isHeading) + Number(match.end === words.length);
    const scoreOf = ({ id }: NamedStep): number => likeness + 3 * Number(label.includes(wordsOf(id).join(' ')));
    const step =
      match.steps.find((other) => !found.has(other)) ??
      match.steps.find((other) => scoreOf(other) > (found.get(other)?.score ?? 0));
    if (step) found.set(step, { line, score: scoreOf(step) });
  }
  return found;
}

function matchTitle(
  words: string[],
  byTitle: Map<string, NamedStep[]>,
  openings: Set<string>,
): { steps: NamedStep[]; start: number; end: number } | undefined {
  for (let start = 0; start <= MOST_LABEL_WORDS && start < words.length; start += 1) {
    if (!openings.has(words[start] ?? '')) continue;
    for (let end = Math.min(words.length, start + MOST_TITLE_WORDS); end > start; end -= 1) {
      const steps = byTitle.get(words.slice(start, end).join(' '));
      if (steps) return { steps, start, end };
    }
  }
  return undefined;
}

export function renderVerbatim(text: string): string {
  return `<pre><code>${markdown.utils.escapeHtml(text)}</code></pre>`;
}

export function renderDocument(text: string, steps: readonly NamedStep[]): string {
  const { escapeHtml } = markdown.utils;
  if (/^\s*(\{|\[\s*[{"])/.test(text)) return renderVerbatim(text);

  const tokens = markdown.parse(text, {});
  for (const [{ uid, id }, { line }] of findLines(tokens, steps)) {
    const button = new MarkdownIt.Token('html_inline', '', 0);
    button.content = `<button type="button" aria-pressed="false" data-step-uid="${escapeHtml(uid)}">Step ${escapeHtml(id)}</button>`;
    line.append(button);
  }
  return markdown.renderer.render(tokens, markdown.options, {});
}
