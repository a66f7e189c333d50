// What only Claude Code's transcript says.
import { lastRemarks } from '../../formats/transcripts/conventions.ts';
import type { Usage } from '../../plan/model/observed.ts';
import { lastRows, TURN_BYTES, transcriptEnd } from '../hook/transcript.ts';

interface Row {
  type?: string;
  isMeta?: boolean;
  message?: {
    id?: string;
    model?: string;
    usage?: Record<string, unknown>;
    content?: string | { type: string; text?: string }[];
  };
}

/** Rows have their own conversation as `sessionId`, and the first one of their process as `session_id`. */
const FIRST_SESSION = /(?<=[{,]"session_id":")[\w-]+/g;
/** The text before a call reaches the transcript about 0.1 s after the hook has started. */
const WRITE_DELAY_MS = 150;
const RECENT_BYTES = 128 * 1024;

export function ancestorsIn(transcript: unknown): string[] | undefined {
  const text = transcriptEnd(transcript, 'last');
  return text === undefined ? undefined : [...new Set(text.match(FIRST_SESSION))].reverse();
}

/** The agent's rows since the user's last prompt, newest first. */
function* turnIn(transcript: unknown, mostBytes?: number): Generator<NonNullable<Row['message']>> {
  for (const { type, message, isMeta } of lastRows<Row>(transcript, '', mostBytes)) {
    if (type === 'user' && typeof message?.content === 'string' && !isMeta) return;
    if (type === 'assistant' && message) yield message;
  }
}

function* textsIn(transcript: unknown, mostBytes?: number): Generator<string, undefined> {
  for (const { content } of turnIn(transcript, mostBytes)) {
    const text = Array.isArray(content) && content.findLast((part) => part.type === 'text')?.text;
    if (text) yield text;
  }
}

/** For a call that has ended. Every edit pays for this, so only the newest rows are read. */
export function saidIn(transcript: unknown): string | undefined {
  const [last, before] = textsIn(transcript, RECENT_BYTES);
  return last && lastRemarks(before, last);
}

/** For a call that is about to wait. */
export async function lastWordsIn(transcript: unknown): Promise<string | undefined> {
  if (typeof transcript !== 'string') return undefined;
  await new Promise((resolve) => setTimeout(resolve, WRITE_DELAY_MS));
  return textsIn(transcript).next().value;
}

/** One message stands in several rows, each with the tokens so far. */
export function usageIn(transcript: unknown): Usage | undefined {
  const messages = [...new Map([...turnIn(transcript, TURN_BYTES)].reverse().map((one) => [one.id, one])).values()];
  const sum = (...names: string[]): number =>
    messages.flatMap(({ usage }) => names.map((name) => Number(usage?.[name]) || 0)).reduce((a, b) => a + b, 0);
  const inputTokens = sum('input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens');
  return inputTokens > 0
    ? { model: messages.at(-1)?.model, inputTokens, outputTokens: sum('output_tokens') }
    : undefined;
}
