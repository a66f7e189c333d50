// Results go to stdout, progress to stderr.

/** Whether `--json` was given. What follows `--` belongs to another program. */
export function wantsJson(): boolean {
  const end = process.argv.indexOf('--');
  return process.argv.slice(2, end === -1 ? undefined : end).includes('--json');
}

/** A plan's text must not move the cursor, recolour the terminal or reorder what is shown. */
function inert(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

export function printResult(data: unknown, describe: () => string): void {
  process.stdout.write(`${wantsJson() ? JSON.stringify(data) : inert(describe()).trimEnd()}\n`);
}

export function printProgress(line: string): void {
  process.stderr.write(`${inert(line)}\n`);
}
