// Random changes to a real folder: lines, renames, modes, links, binary files, CRLF and odd names.
import { chmodSync, lstatSync, mkdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import fc from 'fast-check';

const PATHS = [
  'a.txt',
  'crlf.txt',
  'src/b.js',
  'src',
  'a.txt/inner',
  'ünï 日本.md',
  ':odd "name"\t*',
  '-rf',
  'new\nline',
];
const path = fc.constantFrom(...PATHS, 'a.txt', 'a.txt', 'crlf.txt', 'src/b.js');
const KINDS = ['line', 'line', 'line', 'insert', 'cut', 'text', 'binary', 'remove', 'rename', 'mode', 'link'];

export const edit = fc.record({ kind: fc.constantFrom(...KINDS), path, to: path, line: fc.nat(29) });

const lines = (name, end) => Array.from({ length: 30 }, (_, at) => `${name} ${at}${end}`).join('');
export const START = { 'a.txt': lines('a', '\n'), 'crlf.txt': lines('c', '\r\n'), 'src/b.js': lines('b', '\n').trim() };

function kindAt(file) {
  try {
    const stat = lstatSync(file);
    return stat.isFile() ? 'file' : stat.isDirectory() ? 'folder' : 'link';
  } catch {
    return undefined;
  }
}

/** `mark` is put into whatever it writes. */
export function applyEdit({ at, write, remove }, { kind, path, to, line }, mark) {
  const clear = (target) => {
    if (target.includes('/') && kindAt(at(dirname(target))) !== 'folder') remove(dirname(target));
    mkdirSync(dirname(at(target)), { recursive: true });
    remove(target);
  };
  const isFile = kindAt(at(dirname(path))) === 'folder' && kindAt(at(path)) === 'file';
  if (['line', 'insert', 'cut'].includes(kind) && isFile) {
    const all = readFileSync(at(path), 'latin1').split('\n');
    all.splice(line % all.length, kind === 'insert' ? 0 : 1, ...(kind === 'cut' ? [] : [mark]));
    write(path, Buffer.from(all.join('\n'), 'latin1'));
  } else if (kind === 'mode' && isFile) chmodSync(at(path), lstatSync(at(path)).mode ^ 0o111);
  else if (kind === 'rename' && isFile && !to.startsWith(path) && !path.startsWith(to)) {
    clear(to);
    renameSync(at(path), at(to));
  } else {
    clear(path);
    if (kind === 'link') symlinkSync(`nowhere ${mark}`, at(path));
    else if (kind !== 'remove') write(path, kind === 'binary' ? `\0\x01${mark}` : `${mark}\n`.repeat(line % 3));
  }
}
