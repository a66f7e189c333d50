// Git commands that throw away work which no commit holds. Whether there is any is for the agent's machine to find out.
import type { Discard } from '../core/analysis.ts';
import { type Call, known, pathOf, type Walk, type Word } from '../core/call.ts';
import { firstOperand, hasOption, operandsOf, optionValues } from '../core/options.ts';
import { isScratch } from '../core/places.ts';

export const GIT_OPTIONS = '-C -c --git-dir --work-tree --namespace';
/** `.`, a pattern, a folder with its slash or a file with its extension: not a branch such as `release/1.2`. */
const LOOKS_LIKE_PATH = /^\.|\*|\/$|\.[a-z]{1,8}$/i;

const EFFECTS: Record<Discard['what'], string> = {
  changes: 'It discards changes that no commit holds.',
  unstaged: 'It discards changes that no commit holds.',
  untracked: 'It deletes files that no commit holds.',
  ignored: 'It deletes files that no commit holds.',
  unversioned: 'It deletes files that no commit holds.',
  files: 'It deletes files that no commit holds.',
  stash: 'It deletes stashed work.',
};

interface Loss {
  what: Discard['what'];
  paths?: Word[];
  folder?: Word;
}

function checkoutLoss(words: Word[], args: string[], exists: (word: Word) => boolean): Loss | undefined {
  if (hasOption(args, '--ours --theirs -p --patch')) return undefined;
  const operands = operandsOf(words, '-b -B --orphan');
  const dashes = args.indexOf('--');
  const [first] = operands;
  const isPath = first !== undefined && (LOOKS_LIKE_PATH.test(first.text) || exists(first));
  const paths = dashes !== -1 ? words.slice(dashes + 1) : isPath ? operands : operands.slice(1);
  if (paths.length > 0 && !hasOption(args, '-b -B'))
    return { what: paths.length < operands.length ? 'changes' : 'unstaged', paths };
  return hasOption(args, '-f --force') ? { what: 'changes' } : undefined;
}

function lossOf(verb: string, words: Word[], exists: (word: Word) => boolean): Loss | undefined {
  const args = words.map(({ text }) => text);
  const has = (names: string): boolean => hasOption(args, names);
  const operands = operandsOf(words, '-s --source -e --exclude');
  switch (verb) {
    case 'checkout':
      return checkoutLoss(words, args, exists);
    case 'switch':
      return has('-f --force --discard-changes') ? { what: 'changes' } : undefined;
    case 'reset':
      return has('--hard') ? { what: 'changes' } : undefined;
    case 'restore':
      if ((has('-S --staged') && !has('-W --worktree')) || has('--ours --theirs')) return undefined;
      return { what: has('-S --staged') ? 'changes' : 'unstaged', paths: operands };
    case 'rm':
      return has('-f --force') && !has('--cached -n') ? { what: 'changes', paths: operands } : undefined;
    case 'clean':
      return has('-n')
        ? undefined
        : { what: has('-x') ? 'unversioned' : has('-X') ? 'ignored' : 'untracked', paths: operands };
    case 'stash':
      if (args[0] === 'clear') return { what: 'stash' };
      return args[0] === 'drop' ? { what: 'stash', paths: [operands[1] ?? known('0')] } : undefined;
    case 'worktree':
      return args[0] === 'remove' && has('-f --force') ? { what: 'files', folder: operands[1] } : undefined;
    default:
      return undefined;
  }
}

export function judgeGit(walk: Walk, call: Call): void {
  const { words, args, scope } = call;
  const at = firstOperand(words, GIT_OPTIONS);
  const verb = args[at] ?? '';
  const inFolder = (folder: string | undefined, word: Word): string | undefined =>
    word.isKnown ? pathOf(word, { ...scope, folder }) : undefined;
  const start = optionValues(words.slice(0, at), '-C').reduce(inFolder, scope.folder);
  if (start && isScratch(walk.context, start)) return;
  const loss = lossOf(verb, words.slice(at + 1), (word) => {
    const path = inFolder(start, word);
    return path !== undefined && walk.context.exists?.(path) === true;
  });
  if (verb === 'stash' && !loss && !['list', 'show', 'pop', 'apply'].includes(args[at + 1] ?? ''))
    walk.hasStashed = true;
  if (!loss) return;
  const { what, paths = [] } = loss;
  const folder = loss.folder ? inFolder(start, loss.folder) : start;
  const isElsewhere = scope.host || hasOption(args.slice(0, at), '--git-dir --work-tree') || scope.variables.GIT_DIR;
  // What the line itself stashes is not in the list yet, so the stash cannot be looked at beforehand.
  const canLook = folder !== undefined && !isElsewhere && !(what === 'stash' && walk.hasStashed);
  const listed = paths.every(({ isKnown }) => isKnown) ? paths.map(({ text }) => text) : [];
  walk.report(call, {
    kind: 'uncommitted',
    rule: `git-${verb}`,
    target: what === 'stash' ? null : ((loss.folder ?? paths[0])?.text ?? null),
    effect: EFFECTS[what],
    ...(canLook && { discard: { what, folder, paths: loss.folder ? [`${folder}/*`] : listed } }),
  });
}
