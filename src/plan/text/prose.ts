// The lines of a step's description or a plan's notes, each with the headings that it stands under.

export interface ProseLine {
  /** Without indentation, heading marks, bullet, number or box. */
  text: string;
  kind: 'heading' | 'item' | 'row' | 'text' | 'code';
  indent: number;
  /** Of the fence around a line of code. */
  language: string;
  /** The headings and captions above it, outermost first. Those of a heading include its own. */
  under: readonly string[];
}

const FENCE_MARK = /^(`{3,}(?=[^`]*$)|~{3,})\s*([\w+-]*)/;
const HEADING_MARK = /^(#{1,6})\s+/;
const ITEM_MARK = /^(?:[-*+•]|\d{1,6}[.)])\s+(?:\[.?\]\s*)?/;
/** "**Files:**" or "Manual test:" on a line of its own. */
const CAPTION = /^(?:\*\*[^*`]{1,60}\*\*[:：]?|[^`]{1,60}[:：]\**)$/;
const CAPTION_LEVEL = 7;
const LONGEST_LINE = 2000;

export function* proseLines(markdown: string): Generator<ProseLine> {
  let levels: number[] = [];
  let under: string[] = [];
  let fence: { mark: string; language: string } | undefined;
  let followsCaption = false;
  const leave = (level: number): void => {
    levels = levels.filter((open) => open < level);
    under = under.slice(0, levels.length);
  };
  for (const raw of markdown.split('\n')) {
    const text = raw.trim().slice(0, LONGEST_LINE);
    if (!text) continue;
    const indent = raw.search(/\S/);
    const [, mark, language = ''] = FENCE_MARK.exec(text) ?? [];
    if (fence) {
      if (mark?.startsWith(fence.mark) && !language) fence = undefined;
      else yield { text, kind: 'code', indent, language: fence.language, under };
      continue;
    }
    if (mark) {
      followsCaption = false;
      fence = { mark, language: language.toLowerCase() };
      continue;
    }
    const heading = HEADING_MARK.exec(text);
    const item = heading ? null : ITEM_MARK.exec(text);
    const words = text.slice((heading ?? item)?.[0].length);
    const level = heading?.[1]?.length ?? (!item && CAPTION.test(text) ? CAPTION_LEVEL : 0);
    const kind = level ? 'heading' : item ? 'item' : text[0] === '|' ? 'row' : 'text';
    if (level) {
      leave(level);
      levels.push(level);
      under.push(words);
    } else if (kind === 'text' && indent === 0 && !followsCaption && levels.at(-1) === CAPTION_LEVEL)
      leave(CAPTION_LEVEL);
    followsCaption = level > 0;
    yield { text: words, kind, indent, language: '', under };
  }
}
