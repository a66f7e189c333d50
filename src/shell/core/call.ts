// What the parsers, the tables of programs and the hazard rules pass to each other.
import type { Analysis, Hazard, ShellContext, Span } from './analysis.ts';
import { resolvePath } from './paths.ts';

export type Dialect = NonNullable<ShellContext['dialect']>;

/** A word after expansion. A part whose value is not known stays as written, such as `$DIR`. */
export interface Word {
  text: string;
  isKnown: boolean;
}

/** What goes through a pipe: text, a file's content or a list of paths. It is empty where that is not known. */
export interface Stream {
  text?: Word;
  file?: Word;
  paths?: Word[];
}

export type Variables = Record<string, Word | undefined>;

/** The state of the shell that runs a command. */
export interface Scope {
  folder: string | undefined;
  variables: Variables;
  /** The variables that a new shell inherits. */
  exported: Variables;
  positional?: Word[];
  /** Set on another machine or in a container, where the project's files are not. */
  host?: string;
  /** Set for text that is not the line itself: the part of the line that runs it. */
  span?: Span;
  script?: string;
  depth: number;
}

export interface Call {
  program: string;
  /** The word that names the program's file, if it is not looked up on the PATH. */
  file?: Word;
  words: Word[];
  /** The text of `words`. */
  args: string[];
  input: Stream | undefined;
  scope: Scope;
  dialect?: Dialect;
  /** The command as written, and where that is in the text being read. */
  source: string;
  span: Span;
}

export type Place = Pick<Call, 'scope' | 'source' | 'span' | 'dialect'>;
export type Finding = Omit<Hazard, 'span' | 'script'>;

/** One analysis in progress. */
export interface Walk {
  readonly context: ShellContext & { root: string };
  readonly result: Analysis;
  /** Where files that the line moves came from, by their new path. */
  readonly moved: Map<string, string[]>;
  /** The text that the line itself writes, by path. */
  readonly written: Map<string, string>;
  hasStashed?: boolean;
  /** What `trap` runs, with the variables as the line leaves them. */
  readonly atExit: (() => void)[];
  /** Counts work against a limit that grows with the line's length, and throws beyond it. */
  spend(amount: number): void;
  report(place: Place, finding: Finding): void;
  /** Notes that the text cannot be followed. */
  giveUp(place: Place): void;
  readText(text: string, dialect: Dialect, scope: Scope, input?: Stream): Stream;
  run(words: Word[], place: Place, input?: Stream): Stream;
}

export const known = (text: string): Word => ({ text, isKnown: true });
export const unknown = (text: string): Word => ({ text, isKnown: false });

export function joined(words: Word[], separator = ' '): Word {
  return { text: words.map(({ text }) => text).join(separator), isKnown: words.every(({ isKnown }) => isKnown) };
}

/** A subshell: it sees the variables, and its own changes stay inside. */
export function subshell(scope: Scope): Scope {
  const { variables, exported, depth } = scope;
  return { ...scope, variables: Object.create(variables), exported: Object.create(exported), depth: depth + 1 };
}

/** A new process, which runs text from elsewhere than the line. */
export function childProcess({ scope, span }: Place, changes: Partial<Scope> = {}): Scope {
  const fresh = subshell({ ...scope, variables: scope.exported });
  return { ...fresh, positional: [], span: scope.span ?? span, ...changes };
}

/** Undefined where the word begins with something unknown, or is relative to an unknown folder. */
export function pathOf(word: Word, { folder }: Scope): string | undefined {
  return !word.isKnown && '$`%('.includes(word.text[0] ?? '') ? undefined : resolvePath(folder, word.text);
}
