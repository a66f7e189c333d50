import { Problem } from '../plan/model/problem.ts';

const SIGNATURES: [start: string, kind: string][] = [
  ['%PDF-', 'a PDF'],
  ['PK\x03\x04', 'a ZIP archive, such as a Word or Excel file'],
  ['\x89PNG', 'a PNG image'],
  ['\xff\xd8\xff', 'a JPEG image'],
  ['GIF89a', 'a GIF image'],
  ['\x1f\x8b', 'a gzip archive'],
  ['SQLite format 3', 'an SQLite database'],
];
// Some Node versions decode Windows-1252 as Latin-1, which has control codes in these 32 places.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const SAMPLE_LENGTH = 4096;

export function emptyFile(): Problem {
  return new Problem('empty_file', 'The file is empty. Write the plan in it and send it again.');
}

function binaryFile(kind: string): Problem {
  return new Problem('binary_file', `The file is ${kind}, not text. Save the plan as Markdown, JSON or CSV.`);
}

function utf16Kind(bytes: Uint8Array): string | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const sample = bytes.subarray(0, SAMPLE_LENGTH);
  const zeros = (parity: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < Math.max(2, sample.length / 10)) return null;
  if (odd > even * 8) return 'utf-16le';
  return even > odd * 8 ? 'utf-16be' : null;
}

function decodeText(bytes: Uint8Array): string {
  const utf16 = utf16Kind(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  const text = new TextDecoder().decode(bytes);
  if (!text.includes('\ufffd')) return text;
  // One damaged byte in a UTF-8 file must not garble all its other characters.
  const damaged = text.length - text.replaceAll('\ufffd', '').length;
  const sound = text.length - text.replace(/[\u0080-\ufffc]+/g, '').length;
  if (sound >= damaged) return text;
  return new TextDecoder('windows-1252')
    .decode(bytes)
    .replace(/[\x80-\x9f]/g, (code) => WINDOWS_1252.charAt(code.charCodeAt(0) - 0x80));
}

function looksBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const controls = [...sample].filter((char) => char < ' ' && !'\t\n\r\f\x1b'.includes(char)).length;
  return text.includes('\0') || controls > sample.length / 20;
}

/** The text of a file as editors and shells save it: UTF-8 or UTF-16, with or without a BOM, or Windows-1252. */
export function decodePlanFile(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  const known = SIGNATURES.find(([signature]) => start.startsWith(signature));
  if (known) throw binaryFile(known[1]);
  const text = decodeText(bytes);
  if (looksBinary(text)) throw binaryFile('binary (it holds NUL or other control bytes)');
  if (!text.trim()) throw emptyFile();
  return text;
}
