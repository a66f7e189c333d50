// Reads an agent's transcript a line at a time. The content decides the agent, never the file's name.
import { ClaudeReader } from './claude.ts';
import { CodexReader } from './codex.ts';
import { type Happening, parsedRow, type Row, stringIn, type TranscriptReader } from './happenings.ts';

/** A whole row that only a transcript has, or the start of a long one. JSON plans and exports have neither. */
const TRANSCRIPT_ROW =
  /^\{(?:[^\n]{0,200}"type": ?"(?:session_meta|response_item|turn_context|file-history-snapshot|queue-operation)"|[^\n]{0,400}(?:"(?:parentUuid|leafUuid)":|"message": ?\{"role"))/m;

/** How much of a file `isTranscript` needs. */
export const OPENING_BYTES = 256 * 1024;

export function isTranscript(opening: string): boolean {
  const text = opening.trimStart();
  // A plan may quote a transcript, but does not open with a row.
  return (
    (text.startsWith('{"') || text.split('\n', 1)[0]?.trimEnd().endsWith('}') === true) && TRANSCRIPT_ROW.test(text)
  );
}

function readerFor(row: Row): TranscriptReader | undefined {
  if (typeof row.type !== 'string') return undefined;
  return 'payload' in row ? new CodexReader() : new ClaudeReader();
}

export class Transcript {
  reader?: TranscriptReader;
  /** The time of the last row that has one. It never steps back. */
  at = new Date(0).toISOString();
  /** Lines that are cut, or of a kind that is not known. */
  skipped = 0;

  read(line: string): Happening[] {
    const text = line.trim();
    if (!text) return [];
    const row = parsedRow(text);
    const reader = this.reader ?? (row && readerFor(row));
    const found = row && reader?.read(row);
    if (!row || !found) {
      this.skipped += 1;
      return [];
    }
    this.reader = reader;
    // Null for what is no time, and with a sign for a year past 9999.
    const time: string | null = new Date(stringIn(row.timestamp) ?? '').toJSON();
    if (time && time > this.at) this.at = time;
    return found;
  }
}
