// `xargs`, `parallel` and `find -exec`, which run a command for each item.
import { type Call, known, subshell, unknown, type Walk, type Word } from '../core/call.ts';
import { firstOperand, optionValues } from '../core/options.ts';
import { foundBy } from './output.ts';

const FIND_ACTIONS = new Set(['-exec', '-execdir', '-ok', '-okdir']);
const BLANKS = /\s+/;

/** Runs the words once for each item, in place of `marker` or else at the end. */
function runForEach(walk: Walk, call: Call, words: Word[], items: Word[], marker?: string): void {
  const place = { ...call, scope: subshell(call.scope) };
  if (!marker) walk.run([...words, ...items], place);
  else
    for (const item of items) {
      const filled = words.map((word) => {
        const parts = word.text.split(marker);
        walk.spend(parts.length * item.text.length);
        return parts.length > 1 ? { text: parts.join(item.text), isKnown: word.isKnown && item.isKnown } : word;
      });
      walk.run(filled, place);
    }
}

export function runXargs(walk: Walk, call: Call): void {
  const { words, input } = call;
  const at = firstOperand(words, '-I -n -P -L -s -d -E -a -j --max-args --max-procs');
  const inner = words.slice(at).filter(({ text }) => text !== ':::');
  const [given] = optionValues(words.slice(0, at), '-I');
  const marker = given?.text ?? (inner.some(({ text }) => text.includes('{}')) ? '{}' : undefined);
  const listed = input?.text?.isKnown
    ? input.text.text
        .trim()
        .split(marker ? '\n' : BLANKS)
        .map(known)
    : undefined;
  const items = listed ?? input?.paths?.map(({ text }) => unknown(text)) ?? (input ? [unknown('$input')] : []);
  if (inner.length > 0) runForEach(walk, call, inner, items, items.length > 0 ? marker : undefined);
}

export function runFindActions(walk: Walk, call: Call): void {
  const found = foundBy(call).map(({ text }) => unknown(text));
  let action: Word[] | undefined;
  for (const word of [...call.words, known(';')]) {
    if (action && (word.text === ';' || word.text === '+')) {
      runForEach(walk, call, action, found, '{}');
      action = undefined;
    } else if (action) action.push(word);
    else if (FIND_ACTIONS.has(word.text)) action = [];
  }
}
