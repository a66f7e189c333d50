import type { Recording } from './recording.ts';
import { type Cell, maskedText, reportOf } from './report.ts';

/** Escapes with HTML entities, because renderers disagree about a backslash before `<` or inside a table. */
function plain(text: string): string {
  return text
    .replace(/[&<>|\\`*_[\]~$#]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\r\n\u2028\u2029]+/g, ' ↵ ')
    .replace(/[\p{Cc}\u200b\u202a-\u202e\u2066-\u2069]/gu, (hidden) =>
      hidden === '\t' ? ' ' : `U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`,
    );
}

function cellText(cell: Cell): string {
  if (typeof cell === 'string') return plain(cell);
  return /^[^`|<\\\p{C}\u2028\u2029]+$/u.test(cell.code) ? `\`${cell.code}\`` : plain(cell.code);
}

/** `masked` is how many secrets were hidden, or null where none was looked for. */
export function reportMarkdown(recording: Recording, masked: number | null): string {
  const row = (cells: Cell[]): string => `| ${cells.map(cellText).join(' | ')} |`;
  const blocks = [`# Post-mortem: ${plain(recording.last.content.fields.title)}`];
  if (masked !== null) blocks.push(maskedText(masked));
  for (const { title, lines, table } of reportOf(recording)) {
    blocks.push(`## ${title}`, ...lines.map(plain));
    if (!table) continue;
    const rule = `|${'---|'.repeat(table.head.length)}`;
    blocks.push([row(table.head), rule, ...table.rows.map(({ cells }) => row(cells))].join('\n'));
  }
  return `${blocks.join('\n\n')}\n`;
}
