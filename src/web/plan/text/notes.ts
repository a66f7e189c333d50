// A plan's notes are whatever its file said outside the steps. This finds where among them the steps stood.

const HEADING = /^(#{1,6}) +(.*)$/;
const FENCE = /^\s*(```|~~~)/;
/** Matches "Verification", "Files to modify" and "Open questions": sections that usually follow the steps. */
const AFTER_STEPS =
  /\b(verif|testing|test plan|validation|acceptance|files\b|risks|rollout|execution order|open questions|out of scope)/i;

interface Heading {
  line: number;
  level: number;
  text: string;
}

function headingsIn(lines: readonly string[]): Heading[] {
  let isInFence = false;
  return lines.flatMap((text, line) => {
    if (FENCE.test(text)) isInFence = !isInFence;
    const [, marks, words = ''] = (!isInFence && text.match(HEADING)) || [];
    return marks ? { line, level: marks.length, text: words } : [];
  });
}

/** The notes in two parts, which together hold every line: those to show before the steps, and those after. */
export function notesAroundSteps(notes: string): { before: string; after: string } {
  const lines = notes.split('\n');
  const headings = headingsIn(lines);
  // The reader leaves the steps' heading behind, with nothing under it.
  const emptied = headings.find(({ line, level }, at) => {
    const next = headings[at + 1];
    return (!next || next.level <= level) && lines.slice(line + 1, next?.line).every((text) => !text.trim());
  });
  const cut = emptied ? emptied.line + 1 : (headings.find(({ text }) => AFTER_STEPS.test(text))?.line ?? lines.length);
  return { before: lines.slice(0, cut).join('\n').trim(), after: lines.slice(cut).join('\n').trim() };
}
