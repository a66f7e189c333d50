// The files that a command reads and writes.
import { type Call, type Place, pathOf, type Scope, type Walk, type Word } from './call.ts';

const NO_FILE = /^\/dev\/(?:null|stdout|stderr|stdin|tty|fd\/\d+)$/;

export function noteRead(walk: Walk, scope: Scope, word: Word): void {
  const path = word.isKnown && !scope.host && pathOf(word, scope);
  if (path && !NO_FILE.test(path)) walk.result.reads.push(path);
}

export function noteRedirection(walk: Walk, { scope }: Place, target: Word, _appends: boolean): void {
  if (NO_FILE.test(target.text)) return;
  walk.result.changes = true;
  const path = target.isKnown && !scope.host && pathOf(target, scope);
  if (path) walk.result.writes.push(path);
}

export function noteFileEffects(walk: Walk, { program, words, scope }: Call): void {
  if (program === 'cat') for (const word of words) noteRead(walk, scope, word);
}
