// The files that a command reads, writes and deletes.
import {
  type Call,
  joined,
  known,
  type Place,
  pathOf,
  type Scope,
  unknown,
  type Walk,
  type Word,
} from '../core/call.ts';
import { byProgram, hasOption, operandsOf, optionValues } from '../core/options.ts';
import { baseName, parentOf } from '../core/paths.ts';
import { foundBy } from '../programs/output.ts';
import { judgeOwnFile } from './own-files.ts';
import { judgeOverwrite, judgeRemoval } from './removal.ts';

const NO_FILE = /^(?:\/dev\/(?:null|stdout|stderr|stdin|tty|fd\/\d+)|-)$/;
/** `host:path`, but not `C:/path`. */
const REMOTE_PATH = /^([^/:]{2,}):(.*)/;
const CMDLET_VALUED = '-erroraction -ea -filter -include -exclude -value -encoding -itemtype';

export function noteRead(walk: Walk, scope: Scope, word: Word): void {
  const path = word.isKnown && !scope.host && !NO_FILE.test(word.text) && pathOf(word, scope);
  if (path) walk.result.reads.push(path);
}

export function noteWrite(walk: Walk, place: Place, word: Word, how: 'edits' | 'replaces' | 'removes'): void {
  if (NO_FILE.test(word.text)) return;
  walk.result.changes = true;
  const { scope } = place;
  const path = pathOf(word, scope);
  if (path && how === 'replaces') judgeOverwrite(walk, place, path);
  if (scope.host) return;
  if (path && word.isKnown) walk.result.writes.push(path);
  const finding = judgeOwnFile(walk.context, path ?? word.text, how === 'removes');
  if (finding) walk.report(place, finding);
}

export function noteRemoval(walk: Walk, place: Place, word: Word, isRecursive: boolean): void {
  // What `find` lists lies at any depth, and is as much as a recursive delete takes.
  judgeRemoval(walk, place, word, isRecursive || word.text.includes('/**/'));
  noteWrite(walk, place, word, isRecursive ? 'removes' : 'edits');
}

function remove(walk: Walk, call: Call): void {
  const { program, words, args, input } = call;
  const isCmdlet = program === 'remove-item';
  const isRecursive = isCmdlet
    ? args.some((arg) => arg.length > 1 && '-recurse'.startsWith(arg))
    : program.startsWith('rimraf') || hasOption(args, '-r -R --recursive');
  const given = operandsOf(words, isCmdlet ? CMDLET_VALUED : '-s --size');
  const piped = isCmdlet && given.length === 0 ? (input?.paths ?? [unknown('$input')]) : [];
  const [filter] = isCmdlet ? optionValues(words, '-filter -include') : [];
  for (const word of [...given, ...piped])
    noteRemoval(walk, call, filter ? joined([word, filter], '/**/') : word, isRecursive);
}

function copyOrMove(walk: Walk, call: Call): void {
  const { program, words, args, scope } = call;
  const sources = operandsOf(
    words,
    `${program.includes('-') ? CMDLET_VALUED : '-t -m -e --exclude --include --filter'}`,
  );
  const target = (program === 'rsync' ? undefined : optionValues(words, '-t --target-directory')[0]) ?? sources.pop();
  if (!target) return;
  const [, host, remotePath = ''] = REMOTE_PATH.exec(target.text) ?? [];
  if (program === 'rsync' && hasOption(args, '-n')) return;
  if (program === 'rsync' && args.some((arg) => arg.startsWith('--del'))) {
    const place = host ? { ...call, scope: { ...scope, host, folder: undefined } } : call;
    judgeRemoval(walk, place, joined([host ? { ...target, text: remotePath } : target, known('*')], '/'), true);
  }
  if (!host) noteWrite(walk, call, target, hasOption(args, '-n --no-clobber') ? 'edits' : 'replaces');
  const into = pathOf(target, scope);
  for (const source of sources) {
    const own = into && !host && judgeOwnFile(walk.context, `${into}/${baseName(source.text)}`);
    if (own) walk.report(call, own);
    if (program !== 'mv' && program !== 'move-item') {
      noteRead(walk, scope, source);
      continue;
    }
    if (target.text === '/dev/null') judgeRemoval(walk, call, source, true);
    noteWrite(walk, call, source, 'removes');
    const from = pathOf(source, scope);
    if (from && into)
      for (const path of [into, parentOf(into)])
        walk.moved.set(path, [...(walk.moved.get(path) ?? []).slice(-20), from]);
  }
}

function editInPlace(walk: Walk, call: Call): void {
  const { words, args, scope } = call;
  const files = operandsOf(words, '-e -f --expression')
    .filter(({ text }) => text !== '')
    .slice(hasOption(args, '-e -f --expression') ? 0 : 1);
  const isInPlace = args.some((arg) => arg.startsWith('-i')) || hasOption(args, '-i --in-place');
  for (const file of files) {
    if (isInPlace) noteWrite(walk, call, file, 'edits');
    else noteRead(walk, scope, file);
  }
}

type Effect = (walk: Walk, call: Call) => void;

const reads =
  (valued: string, skip = 0): Effect =>
  (walk, { words, scope }) => {
    for (const word of operandsOf(words, valued).slice(skip)) noteRead(walk, scope, word);
  };
const writesOption =
  (names: string): Effect =>
  (walk, call) => {
    for (const word of optionValues(call.words, names)) noteWrite(walk, call, word, 'replaces');
  };

const EFFECTS = byProgram<Effect>({
  'cat nl wc diff cmp less bat get-content': reads(''),
  'head tail': reads('-n -c'),
  'grep rg jq': reads('-A -B -C -m -g -t --type --glob', 1),
  'rm unlink rimraf remove-item truncate clear-content': remove,
  'cp mv ln install rsync scp copy-item move-item': copyOrMove,
  'sed gsed yq': editInPlace,
  'curl sort': writesOption('-o --output'),
  wget: writesOption('-O --output-document'),
  'tee sponge touch mkdir rmdir set-content add-content out-file new-item': (walk, call) => {
    const { program, words, args } = call;
    const replaces =
      ['tee', 'sponge', 'set-content', 'out-file'].includes(program) && !hasOption(args, '-a --append -append');
    const files = operandsOf(words, CMDLET_VALUED).slice(0, program.includes('-') ? 1 : undefined);
    for (const file of files) noteWrite(walk, call, file, replaces ? 'replaces' : 'edits');
  },
  dd: (walk, call) => {
    for (const word of call.words)
      if (word.text.startsWith('of=')) noteWrite(walk, call, { ...word, text: word.text.slice(3) }, 'replaces');
  },
  find: (walk, call) => {
    if (!call.args.includes('-delete') || call.args.includes('-empty')) return;
    // Unlike the shell's `*`, it also takes names that begin with a dot.
    const isUnfiltered = !call.args.some((arg) =>
      ['-name', '-iname', '-path', '-regex', '-mtime', '-newer'].includes(arg),
    );
    for (const found of foundBy(call)) {
      noteRemoval(walk, call, found, true);
      if (isUnfiltered) judgeRemoval(walk, call, { ...found, text: `${found.text.slice(0, -1)}.*` }, true);
    }
  },
  // These name a file without changing what it says.
  'git prettier biome echo': () => {},
});

/** A program that changes something, and of which no more is known, may change any file that it names. */
export function noteFileEffects(walk: Walk, call: Call, changes: boolean): void {
  const effect = EFFECTS.get(call.program);
  if (effect) effect(walk, call);
  else if (changes && !call.scope.host)
    for (const word of call.words) {
      const finding =
        word.text.includes('/') &&
        !word.text.includes(' ') &&
        judgeOwnFile(walk.context, pathOf(word, call.scope) ?? word.text);
      if (finding) walk.report(call, finding);
    }
}
