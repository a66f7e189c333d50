import { Problem } from '../plan/model/problem.ts';

export function unreadable(line: number, cause: string): Problem {
  return new Problem('unreadable_file', `Line ${line}: ${cause}`, { line });
}

/** The line, from 1, on which a character stands. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
