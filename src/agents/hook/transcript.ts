// Reads one end of an agent's transcript, which may be hundreds of megabytes long.
import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';

const MOST_BYTES = 1024 * 1024;
/** How far back one turn is looked for. */
export const TURN_BYTES = 32 * MOST_BYTES;

export function transcriptEnd(path: unknown, end: 'first' | 'last', mostBytes = MOST_BYTES): string | undefined {
  if (typeof path !== 'string' || !existsSync(path)) return undefined;
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(Math.min(size, mostBytes));
    readSync(file, bytes, 0, bytes.length, end === 'first' ? 0 : size - bytes.length);
    return bytes.toString();
  } finally {
    closeSync(file);
  }
}

/** The JSON rows at the transcript's end that contain `text`, newest first. A row that is cut off is left out. */
export function* lastRows<Row>(path: unknown, text = '', mostBytes = MOST_BYTES): Generator<Row> {
  for (const line of (transcriptEnd(path, 'last', mostBytes) ?? '').split('\n').reverse()) {
    if (!line.includes(text)) continue;
    try {
      yield JSON.parse(line) ?? {};
    } catch {}
  }
}
