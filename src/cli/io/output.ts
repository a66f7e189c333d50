// Results go to stdout, progress to stderr.

/** Control characters but tab and newline, and those that set direction. `\p{Cc}` would load Unicode's tables. */
const UNSAFE = /[^\t\n -~\xa0-\u2029\u202f-\u2065\u206a-\uffff]/g;

/** Whether `--json` was given. What follows `--` belongs to another program. */
export function wantsJson(): boolean {
  const end = process.argv.indexOf('--');
  return process.argv.slice(2, end === -1 ? undefined : end).includes('--json');
}

/** A plan's text must not move the cursor, recolour the terminal or reorder what is shown. */
function escaped(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNSAFE, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

export function printResult(data: unknown, describe: () => string): void {
  process.stdout.write(`${wantsJson() ? JSON.stringify(data) : escaped(describe()).trimEnd()}\n`);
}

export function printProgress(line: string): void {
  process.stderr.write(`${escaped(line)}\n`);
}
