import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { Problem } from '../plan/model/problem.ts';
import { emptyFile } from './shared/text/errors.ts';

const SIGNATURES: [start: string, kind: string][] = [
  ['%PDF-', 'a PDF'],
  ['PK\x03\x04', 'a ZIP archive, such as a Word or Excel file'],
  ['\x89PNG', 'a PNG image'],
  ['\xff\xd8\xff', 'a JPEG image'],
  ['GIF89a', 'a GIF image'],
  ['\x1f\x8b', 'a gzip archive'],
  ['SQLite format 3', 'an SQLite database'],
];
const SAMPLE_LENGTH = 4096;

function binaryFile(kind: string): Problem {
  return new Problem('binary_file', `The file is ${kind}, not text. Save the plan as Markdown, JSON or CSV.`);
}

function looksBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const controls = [...sample].filter((char) => char < ' ' && !'\t\n\r\f\x1b'.includes(char)).length;
  return text.includes('\0') || controls > sample.length / 20;
}

/** Decodes UTF-8, or UTF-16 with a byte order mark. Refuses binary and empty files. */
export function decodePlanFile(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  const known = SIGNATURES.find(([signature]) => start.startsWith(signature));
  if (known) throw binaryFile(known[1]);
  const text = legacyHookDecode(bytes);
  if (looksBinary(text)) throw binaryFile('binary (it holds NUL or other control bytes)');
  if (!text.trim()) throw emptyFile();
  return text;
}
