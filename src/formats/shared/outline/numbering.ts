// Whether a word and a number at the start of a line are an id shows only beside the other lines.
import { appendTo } from '../../../plan/model/graph.ts';
import type { Line } from './lines.ts';
import { takeMarks } from './status-marks.ts';
import type { StepLine } from './step-line.ts';

interface Headed {
  kind: string;
  at: number;
  head: StepLine;
}

/** "Fix 2: Retry", "Session 3 — Build the history", "PR #1 (small): Move it". */
const WORD_AND_NUMBER =
  /^\W{0,4}?(\*\*)?(\p{L}{2,16}(?: \p{L}{2,12})?) #?(\d{1,3}[a-z]?|[A-Z])(?:\s?[:：.)]|\s[-–—]|—|(?= \())\1?\s*/u;
/** These number things to choose from or to know, not to do. */
const NOT_WORK =
  /(?:option|alternative|approach|scenario|case|example|risk|question|decision|appendix|figure|table|version|requirement|finding|cause|pattern|method|test|property|principle|rule|level|error)$/i;
const CODE_PREFIX = /^[A-Z]+/;
const SET_APART = /^\W*[A-Z]+[-_]?[\d.]+[a-z]?(?:[\]:：.)*`]|\s[-–—])/;

function numberByWord(blocks: readonly Headed[]): void {
  const byWord = new Map<string, [Headed, RegExpExecArray][]>();
  for (const block of blocks) {
    const found =
      (block.kind !== 'item' || (block.head.checkbox && block.head.text.startsWith('**'))) && !block.head.style
        ? WORD_AND_NUMBER.exec(block.head.text)
        : null;
    if (found?.[2] && !NOT_WORK.test(found[2])) appendTo(byWord, found[2].toLowerCase(), [block, found]);
  }
  for (const [keyword, members] of byWord) {
    if (new Set(members.map(([, found]) => found[3])).size < 2) continue;
    for (const [{ head }, { 0: whole, 1: bold, 3: id }] of members) {
      const reopened = bold && !whole.trimEnd().endsWith(`${bold}`) ? bold : '';
      Object.assign(head, { id, keyword, style: 'number', text: reopened + head.text.slice(whole.length) });
    }
  }
}

/** In "PM2 is running" the code is a name, unless other lines go on to PM3. */
function dropLoneCodes(blocks: readonly Headed[], lines: readonly Line[]): void {
  const coded = blocks.filter(({ head }) => head.style === 'coded' && head.id?.[0] !== 'T');
  const prefixOf = ({ head }: Headed): string => CODE_PREFIX.exec(head.id ?? '')?.[0] ?? '';
  const firstId = new Map<string, string | undefined>();
  const counting = new Set<string>();
  for (const block of coded) {
    if (!firstId.has(prefixOf(block))) firstId.set(prefixOf(block), block.head.id);
    else if (firstId.get(prefixOf(block)) !== block.head.id) counting.add(prefixOf(block));
  }
  for (const block of coded.filter((each) => !counting.has(prefixOf(each)))) {
    const { text } = takeMarks(lines[block.at]?.text ?? '');
    if (!SET_APART.test(text)) Object.assign(block.head, { id: undefined, style: undefined, text });
  }
}

/** Changes the blocks' heads. */
export function settleNumbering(blocks: readonly Headed[], lines: readonly Line[]): void {
  dropLoneCodes(blocks, lines);
  numberByWord(blocks);
}
