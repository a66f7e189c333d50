// Reads one end of an agent's transcript, which may be hundreds of megabytes long.
import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';

const MOST_BYTES = 1024 * 1024;

export function transcriptEnd(path: unknown, end: 'first' | 'last'): string | undefined {
  if (typeof path !== 'string' || !existsSync(path)) return undefined;
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(Math.min(size, MOST_BYTES));
    readSync(file, bytes, 0, bytes.length, end === 'first' ? 0 : size - bytes.length);
    return bytes.toString();
  } finally {
    closeSync(file);
  }
}

/** The JSON rows at the transcript's end that contain `text`, newest first. A row that is cut off is left out. */
export function lastRows<Row>(path: unknown, text = ''): Row[] {
  return (transcriptEnd(path, 'last') ?? '')
    .split('\n')
    .filter((line) => line.includes(text))
    .reverse()
    .flatMap((line) => {
      try {
        return JSON.parse(line) ?? [];
      } catch {
        return [];
      }
    });
}
