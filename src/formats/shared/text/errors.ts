import { Problem } from '../../../plan/model/problem.ts';

export function emptyFile(): Problem {
  return new Problem('empty_file', 'The file is empty. Write the plan in it and send it again.');
}

export function unreadable(line: number, cause: string): Problem {
  return new Problem('unreadable_file', `Line ${line}: ${cause}`, { line });
}

/** The 1-based line number of a character offset. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
