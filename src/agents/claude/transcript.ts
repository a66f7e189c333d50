// What only Claude Code's transcript says.
import { lastRows, transcriptEnd } from '../hook/transcript.ts';

interface Row {
  type?: string;
  isMeta?: boolean;
  message?: { content?: string | { type: string; text?: string }[] };
}

/** Rows have their own conversation as `sessionId`, and the first one of their process as `session_id`. */
const FIRST_SESSION = /(?<=[{,]"session_id":")[\w-]+/g;
/** The text before a call reaches the transcript about 0.1 s after the hook has started. */
const WRITE_DELAY_MS = 150;

export function ancestorsIn(transcript: unknown): string[] | undefined {
  const text = transcriptEnd(transcript, 'last');
  return text === undefined ? undefined : [...new Set(text.match(FIRST_SESSION))].reverse();
}

/** The agent's last text since the user's last prompt. */
export async function lastWordsIn(transcript: unknown): Promise<string | undefined> {
  if (typeof transcript !== 'string') return undefined;
  await new Promise((resolve) => setTimeout(resolve, WRITE_DELAY_MS));
  for (const { type, message, isMeta } of lastRows<Row>(transcript)) {
    const content = message?.content;
    if (type === 'user' && typeof content === 'string' && !isMeta) break;
    const text =
      type === 'assistant' && Array.isArray(content) && content.findLast((part) => part.type === 'text')?.text;
    if (text) return text;
  }
  return undefined;
}
