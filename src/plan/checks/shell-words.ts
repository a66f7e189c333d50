/** Splits a shell line into its simple commands, each as its words with the quoting removed. */
export function simpleCommands(line: string): string[][] {
  const commands: string[][] = [[]];
  let word: string | null = null;
  let heredoc: string | null = null;
  const endWord = (): void => {
    if (word !== null) commands.at(-1)?.push(word);
    word = null;
  };
  const tokens =
    /<<-? ?(['"]?)(\w+)\1|'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"|\\([\s\S])|(\|\|?|\$\(|&>|>&|[;&\n()`])|([ \t\r]+)|([^'"\\;&|\n()`\s$<>]+|[\s\S])/g;
  const substituted: string[] = [];
  for (let token = tokens.exec(line); token; token = tokens.exec(line)) {
    const [, , marker, single, double, escaped, operator, space, plain] = token;
    if (marker) heredoc = marker;
    else if (space || operator === '&>' || operator === '>&') endWord();
    else if (operator) {
      endWord();
      if (operator === '\n' && heredoc) {
        // The body of a here-document is input to its command, not more commands.
        const end = new RegExp(`^[ \\t]*${heredoc}$`, 'gm');
        end.lastIndex = tokens.lastIndex;
        const close = end.exec(line);
        commands.at(-1)?.push(line.slice(tokens.lastIndex, close?.index));
        tokens.lastIndex = close ? end.lastIndex : line.length;
        heredoc = null;
      }
      commands.push(operator === '|' ? ['|'] : []);
    } else if (word === null && plain?.startsWith('#')) {
      const end = line.indexOf('\n', token.index);
      tokens.lastIndex = end === -1 ? line.length : end;
    } else if (escaped !== '\n') {
      for (const inner of double?.matchAll(/(?<!\\)\$\(([^()]*)\)/g) ?? []) substituted.push(inner[1] ?? '');
      word = (word ?? '') + (single ?? double?.replace(/\\(["\\$`])/g, '$1') ?? escaped ?? plain ?? '');
    }
  }
  endWord();
  return [...commands.filter((words) => words.length > 0), ...substituted.flatMap(simpleCommands)];
}
