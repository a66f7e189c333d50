// What a command prints, where the line itself says. A pipe or a substitution hands that to the next command.
import { type Call, joined, known, pathOf, type Stream, unknown, type Walk, type Word } from '../core/call.ts';
import { operandsOf, optionValues } from '../core/options.ts';
import { baseName, parentOf } from '../core/paths.ts';

const ECHO_OPTION = /^-[neE]+$/;
const PLACEHOLDER = /%[sbqd]/g;
const FIND_EXPRESSION = /^[-(!]/;
/** These pass on some of the lines that they are given. */
const FILTERS = new Set(['grep', 'head', 'tail', 'sort', 'uniq', 'tee', 'where-object', 'select-object']);

const withNewlines = (word: Word): Word => ({ ...word, text: word.text.replaceAll('\\n', '\n') });

/** What `find` would list, as patterns. */
export function foundBy({ words, args }: Call): Word[] {
  const from = ['-L', '-H', '-P'].includes(args[0] ?? '') ? 1 : 0;
  const end = args.findIndex((arg, at) => at >= from && FIND_EXPRESSION.test(arg));
  const given = words.slice(from, end === -1 ? undefined : end);
  const isPruned = (at: number): boolean => args[at + 1] === '-prune' && args[at + 2] === '-o';
  const isChosen = (at: number): boolean => !['!', '-not'].includes(args[at - 2] ?? '') && !isPruned(at);
  const names = words.filter((_, at) => ['-name', '-iname'].includes(args[at - 1] ?? '') && isChosen(at));
  const starts = given.length > 0 ? given : [known('.')];
  if (names.length === 0 || names.length * starts.length > 100)
    return starts.map((start) => joined([start, known('*')], '/'));
  return starts.flatMap((start) => names.map((name) => joined([start, name], '/**/')));
}

export function outputOf(walk: Walk, call: Call): Stream {
  const { program, words, args, input, scope } = call;
  const [first] = operandsOf(words);
  switch (program) {
    case 'echo':
    case 'write-output':
      return { text: withNewlines(joined(words.slice(ECHO_OPTION.test(args[0] ?? '') ? 1 : 0))) };
    case 'printf': {
      const [format = known(''), ...values] = words;
      const used = format.text.replace(PLACEHOLDER, () => values.shift()?.text ?? '');
      return {
        text: withNewlines({
          text: [used, ...values.map(({ text }) => text)].join('\n'),
          isKnown: joined(words).isKnown,
        }),
      };
    }
    case 'cat':
    case 'get-content':
      return first && first.text !== '-' ? { file: first } : (input ?? {});
    case 'pwd':
      return scope.folder ? { text: known(scope.folder) } : {};
    case 'dirname':
      return first?.isKnown ? { text: known(parentOf(first.text)) } : {};
    case 'basename':
      return first?.isKnown && words.length === 1 ? { text: known(baseName(first.text)) } : {};
    case 'which':
      return first ? { text: first } : {};
    case 'realpath': {
      const path = first?.isKnown && pathOf(first, scope);
      return path ? { text: known(path) } : {};
    }
    case 'mktemp':
      return { text: unknown('/tmp/tmp.XXXXXX') };
    case 'git':
      return args.join(' ') === 'rev-parse --show-toplevel' && !scope.host ? { text: known(walk.context.root) } : {};
    case 'find':
      return { paths: foundBy(call) };
    case 'ls':
      return { paths: [first?.text.includes('*') || args.includes('-d') ? (first ?? known('.')) : known('*')] };
    case 'get-childitem': {
      const [name = known('*')] = optionValues(words, '-filter -include');
      const [folder = known('.')] = operandsOf(words, '-filter -include -exclude -erroraction -depth');
      return { paths: [joined([folder, name], args.includes('-recurse') ? '/**/' : '/')] };
    }
    default:
      return program === 'tee' ? (input ?? {}) : FILTERS.has(program) && input?.paths ? input : {};
  }
}
