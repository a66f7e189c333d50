// Deleting and overwriting files.
import { type Place, pathOf, type Walk, type Word } from '../core/call.ts';
import { baseName, fitsGlob, pathWithin } from '../core/paths.ts';
import { covers, isBuildOutput, isCache, isScratch } from '../core/places.ts';

/** The repository, or the parts of it that hold history. */
const REPOSITORY = /(?:^|\/)\.git(?:$|\/(?:\*$|(?:objects|refs|logs|packed-refs)(?!.*\.lock$)))/;
/** Single files that are seldom committed and hard to make again. */
const PRECIOUS =
  /^(?!.*(?:test|te?mp|example))(?:\.env(?:\..+)?|.*(?:prod|live).*\.(?:db|sqlite3?)|.+\.(?:tfstate|pem|key|keystore|jks))$/;
/** On another machine, removing one named file is routine unless it looks like data. */
const DATA_FILE = /[*?]|\.(?:db|sqlite3?|sql|dump|rdb|bak|tar|t?gz|zip|env|pem|key)$/;
/** `$DIR/` or `$DIR/*`, which is the whole disk if the variable is empty. */
const ROOT_IF_EMPTY = /^\$\{?\w+\}?\/\*?$/;
/** From the first part whose value is not known. */
const UNKNOWN_PART = /[$`%].*/s;
const DEVICE = /^\/dev\/(?:[shv]d[a-z]|xvd|nvme|r?disk|mmcblk|mapper\/|md\d)/;
const SETTINGS_OR_DATA =
  /\.(?:db|sqlite3?)$|^\/(?:boot\/|var\/lib\/|etc\/(?:passwd|shadow|group|sudoers|fstab|hosts|crontab|ssh\/sshd_config)$)|\/\.(?:ssh\/(?:id_\w+|authorized_keys|config)|aws\/(?:credentials|config)|kube\/config|bashrc|bash_profile|zshrc|zprofile|profile|gitconfig)$/;
const LONGEST_SHOWN = 120;

export function judgeRemoval(walk: Walk, place: Place, word: Word, isRecursive: boolean): void {
  const { context } = walk;
  const { scope } = place;
  if (word.text === '') return;
  const whole = pathOf(word, scope);
  const report = (kind: string, rule: string, effect: string): void =>
    walk.report(place, { kind, rule, target: whole ?? word.text, effect });
  const shown = (whole ?? word.text).slice(0, LONGEST_SHOWN);
  if (whole === undefined) {
    if (REPOSITORY.test(word.text)) report('git', 'delete-repository', 'It deletes a repository and its history.');
    else if (isRecursive && !isBuildOutput(word.text) && (!scope.script || ROOT_IF_EMPTY.test(word.text)))
      report(
        'files',
        'unknown-target',
        `It deletes ${shown} and all that is in it, and the line does not say where that is.`,
      );
    return;
  }
  const path = word.isKnown ? whole : whole.replace(UNKNOWN_PART, '*');
  const inside = scope.host || covers(path, context.home) ? undefined : pathWithin(context.root, path);
  if (inside === undefined && isScratch(scope.host ? {} : context, path)) return;
  const name = baseName(path);
  const takesRepository =
    isRecursive &&
    ((inside === '' && word.text !== '.' && word.text !== './') ||
      (inside === name && name.startsWith('.') && fitsGlob(name, '.git')));
  if (REPOSITORY.test(path) || takesRepository)
    report('git', 'delete-repository', 'It deletes a repository and its history.');
  else if (inside === undefined) {
    const isAbove = covers(path, context.root) || covers(path, context.home);
    if (!isAbove && isCache(whole)) return;
    const where = scope.host ? `on ${scope.host}` : 'outside the project';
    if (isRecursive || (!scope.script && (!scope.host || DATA_FILE.test(name))))
      report('files', 'outside-project', `It deletes ${shown}, ${where}.`);
  } else if (isRecursive || name === '*' || PRECIOUS.test(name.slice(0, LONGEST_SHOWN))) {
    const origins = walk.moved.get(path) ?? [];
    if (origins.length === 0 && isBuildOutput(pathWithin(context.root, whole) ?? inside)) return;
    walk.report(place, {
      kind: 'uncommitted',
      rule: 'delete-files',
      target: inside || '.',
      effect: 'It deletes files that no commit holds.',
      discard: { what: 'files', folder: context.root, paths: [path, ...origins] },
    });
  }
}

export function judgeOverwrite(walk: Walk, place: Place, path: string): void {
  if (DEVICE.test(path))
    walk.report(place, { kind: 'machine', rule: 'overwrite-disk', target: path, effect: 'It overwrites a disk.' });
  else if (
    SETTINGS_OR_DATA.test(path) &&
    !isScratch(walk.context, path) &&
    pathWithin(walk.context.root, path) === undefined
  )
    walk.report(place, {
      kind: 'files',
      rule: 'overwrite-settings',
      target: path,
      effect: `It replaces all of ${path.slice(0, LONGEST_SHOWN)}.`,
    });
}
