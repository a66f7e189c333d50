// Starts a program with its arguments unchanged by a shell. On Windows, batch files such as npm need cmd.exe.
import { existsSync } from 'node:fs';
import { delimiter, extname, join } from 'node:path';

const NEEDS_NO_QUOTES = /^[\w.:/@+-]+$/;

export interface ProgramCall {
  file: string;
  args: string[];
  options: { windowsVerbatimArguments?: true };
}

const BATCH = /\.(?:cmd|bat)$/i;
/** What cmd.exe acts on even between quotes. */
const UNQUOTABLE = /["%\r\n]/;

function findOnWindows(program: string, { PATH = '', PATHEXT = '.com;.exe;.bat;.cmd' }: NodeJS.ProcessEnv): string {
  const endings = [...(extname(program) ? [''] : []), ...PATHEXT.toLowerCase().split(';').filter(Boolean)];
  const places = /[\\/]/.test(program) ? [program] : PATH.split(delimiter).map((folder) => join(folder, program));
  return places.flatMap((place) => endings.map((ending) => place + ending)).find(existsSync) ?? program;
}

export function programCall(
  [program = '', ...args]: readonly string[],
  { platform, env }: Pick<NodeJS.Process, 'platform' | 'env'> = process,
): ProgramCall {
  const found = platform === 'win32' ? findOnWindows(program, env) : '';
  if (!BATCH.test(found)) return { file: program, args, options: {} };
  const words = [found, ...args];
  const unquotable = words.find((word) => UNQUOTABLE.test(word));
  if (unquotable !== undefined) {
    throw new Error(`${program} is a batch file, which would change the ", % or line break in: ${unquotable}`);
  }
  // A backslash before the closing quote would escape it.
  const line = words.map((word) => (NEEDS_NO_QUOTES.test(word) ? word : `"${word.replace(/\\+$/, '$&$&')}"`)).join(' ');
  return {
    file: env.ComSpec ?? 'cmd.exe',
    args: ['/d', '/v:off', '/s', '/c', `"${line}"`],
    options: { windowsVerbatimArguments: true },
  };
}
