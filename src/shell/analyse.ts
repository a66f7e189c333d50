// The one reader of command lines: what a line runs, what it reads and writes, and what it would destroy.

import { readBash } from './bash/read-bash.ts';
import type { Analysis, ShellContext, Span } from './core/analysis.ts';
import type { Place, Scope, Walk } from './core/call.ts';
import { pathWithin, resolvePath } from './core/paths.ts';
import { unreadableHazard } from './hazards/unreadable.ts';
import { runCommand } from './run-command.ts';
import { readWindows } from './windows/read-windows.ts';

const MOST_HAZARDS = 50;
const LONGEST_SHOWN = 300;
const MOST_WORDS = 30_000;
const DEEPEST = 60;
/** Variables, loops and nested shells make text be read again. This much of it keeps the time linear. */
const WORK_PER_CHARACTER = 8;
const WORK_FOR_SCRIPTS = 4_000_000;

/** Within text that was handed to another shell, the command itself if it stands there as written. */
function spanOf(line: string, { scope, source, span }: Place): Span {
  if (!scope.span) return span;
  const [start, end] = scope.span;
  const at = scope.script || !source ? -1 : line.slice(start, end).indexOf(source);
  return at === -1 ? scope.span : [start + at, start + at + source.length];
}

function startWalk(line: string, context: Walk['context']): Walk {
  const result: Analysis = { commands: [], changes: false, reads: [], writes: [], hazards: [], isOpaque: false };
  const reported = new Set<string>();
  let wordsLeft = MOST_WORDS;
  let allowance = WORK_FOR_SCRIPTS + line.length * WORK_PER_CHARACTER;
  const walk: Walk = {
    context,
    result,
    moved: new Map(),
    written: new Map(),
    atExit: [],
    spend(amount) {
      allowance -= amount;
      if (allowance < 0) throw new RangeError('too much to follow');
    },
    report(place, finding) {
      result.changes = true;
      const { script, span = place.span } = place.scope;
      const target = finding.target?.slice(0, LONGEST_SHOWN) ?? null;
      const key = `${finding.rule} ${target} ${span}`;
      if (reported.has(key)) return;
      if (reported.size >= MOST_HAZARDS) throw new RangeError('too many hazards to list');
      reported.add(key);
      const path = script && (pathWithin(context.root, script) ?? script);
      const from = path ? { script: { path, line: place.source.slice(0, LONGEST_SHOWN) } } : {};
      result.hazards.push({ ...finding, target, span: spanOf(line, place), ...from });
    },
    giveUp(place) {
      result.changes = true;
      if (place.scope.script) return;
      result.isOpaque = true;
      walk.spend(place.source.length);
      const finding = unreadableHazard(place.source);
      if (finding) walk.report(place, finding);
    },
    readText(text, dialect, scope, input) {
      walk.spend(text.length);
      if (scope.depth > DEEPEST) throw new RangeError('nested too deeply');
      return dialect === 'bash' ? readBash(walk, text, scope, input) : readWindows(walk, text, dialect, scope);
    },
    run(words, place, input) {
      wordsLeft -= words.length;
      if (wordsLeft < 0) throw new RangeError('too many words to follow');
      walk.spend(words.length * (place.scope.folder?.length ?? 1));
      if (place.scope.depth > DEEPEST) throw new RangeError('nested too deeply');
      return runCommand(walk, words, place, input);
    },
  };
  return walk;
}

export function analyse(line: string, context: ShellContext = {}): Analysis {
  const [cwd, root, home] = [context.cwd, context.root, context.home].map((path) => path && resolvePath('.', path));
  const folder = cwd ?? root ?? '.';
  const walk = startWalk(line, { ...context, home, root: root ?? folder });
  const { result } = walk;
  const scope: Scope = { folder, variables: Object.create(null), exported: Object.create(null), depth: 0 };
  try {
    walk.readText(line, context.dialect ?? 'bash', scope);
    for (const follow of walk.atExit) follow();
  } catch {
    // Past a limit, or nested beyond the stack. What was found stands, and the rest is judged by its words.
    const finding = unreadableHazard(line);
    if (finding) result.hazards.push({ ...finding, span: [0, line.length] });
    result.changes = result.isOpaque = true;
  }
  return { ...result, reads: [...new Set(result.reads)], writes: [...new Set(result.writes)] };
}
