// What the analyser says about a command line. It is plain data, so the hook can send it and the log can keep it.

/** From and to, as offsets into the line. */
export type Span = [start: number, end: number];

export interface ShellContext {
  dialect?: 'bash' | 'powershell' | 'cmd';
  /** The folder in which the line starts. */
  cwd?: string;
  /** The project's folder. */
  root?: string;
  home?: string;
  /** Reads a script, a package.json or a Makefile that the line runs. Only the agent's machine passes this. */
  readFile?: (path: string) => string | undefined;
  /** Tells a path from a branch in `git checkout NAME`. */
  exists?: (path: string) => boolean;
  /** Planhold's own files and folders, where the environment has moved them. */
  ownPaths?: string[];
}

/** What to look at in a working copy, to learn whether a command would lose anything. */
export interface Discard {
  /** `changes` to tracked files, or only the `unstaged` ones; `unversioned` is `untracked` and `ignored`; `files` is all of them. */
  what: 'changes' | 'unstaged' | 'untracked' | 'ignored' | 'unversioned' | 'files' | 'stash';
  folder: string;
  /** Absolute for `files`, and otherwise as git takes them. None means all. */
  paths: string[];
}

/** One program that the line runs, with its wrappers, quoting and redirections taken off. */
export interface SimpleCommand {
  /** Without its folder: `send.sh` for `./send.sh`, `bash send.sh` and `sudo sh -c '. ./send.sh'`. */
  program: string;
  /** Null for a word whose value is not known. */
  args: (string | null)[];
  /** The folder in which it runs, and the program's file if the line gives one. Absent where not known. */
  folder?: string;
  path?: string;
  /** False only where the program is known to change nothing. */
  changes: boolean;
  /** For a command that was read from a file, the part of the line that runs the file. */
  span: Span;
  /** The file that it was read from. */
  script?: string;
}

export interface Hazard {
  /** The family, such as `database`. `uncommitted` and `planhold` hazards can never be allowed in advance. */
  kind: string;
  /** The row of the family's table. */
  rule: string;
  /** What it destroys, where the call names that. */
  target: string | null;
  /** What it does, as a sentence for the reviewer. */
  effect: string;
  /** The dangerous part of the line. */
  span?: Span;
  /** Where a file that the line runs has it: that file, and its masked line. */
  script?: { path: string; line: string };
  /** For `uncommitted`: what would be lost. */
  lost?: string[];
  /** For `uncommitted`: the plan whose run wrote all of that, as its checkpoints show. */
  writtenBy?: string;
  /** For `uncommitted`: what the agent's machine is to look at. It is not sent. */
  discard?: Discard;
}

export interface Analysis {
  commands: SimpleCommand[];
  /** False only where the whole line is known to change nothing. */
  changes: boolean;
  reads: string[];
  writes: string[];
  hazards: Hazard[];
  /** It could not be parsed, or runs text that cannot be known, as in `eval "$X"` or `… | sh`. */
  isOpaque: boolean;
}
