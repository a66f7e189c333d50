// Where Claude Code and Codex keep a project's transcripts.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { transcriptEnd } from '../../agents/hook/transcript.ts';
import { OPENING_BYTES } from '../../formats/transcripts/read-transcript.ts';
import { pathWithin, withSlashes } from '../../shell/core/paths.ts';

/** The first folder that a transcript names, as a JSON string. */
const FOLDER = /"cwd":("(?:[^"\\]|\\.)*")/;
/** Claude Code shortens the name of a project's folder past this, and adds a hash. */
const LONGEST_FOLDER_NAME = 200;

function filesIn(folder: string, recursive = false): string[] {
  return existsSync(folder) && statSync(folder).isDirectory()
    ? readdirSync(folder, { recursive, encoding: 'utf8' }).map((name) => join(folder, name))
    : [];
}

/** Newest first. A sub-agent's file lies deeper, or is named `agent-…`, and is left out. */
export function* transcriptsOf(root: string): Generator<string> {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME } = process.env;
  const projects = join(CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'projects');
  const own = join(projects, root.replace(/[^A-Za-z0-9]/g, '-').slice(0, LONGEST_FOLDER_NAME));
  const files = [
    ...filesIn(projects)
      .filter((folder) => folder.startsWith(own))
      .flatMap((folder) => filesIn(folder).filter((file) => !file.startsWith(join(folder, 'agent-')))),
    ...filesIn(join(CODEX_HOME || join(homedir(), '.codex'), 'sessions'), true),
  ]
    .filter((file) => file.endsWith('.jsonl'))
    .map((file) => ({ file, changedAt: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.changedAt - a.changedAt);
  for (const { file } of files) {
    const folder = FOLDER.exec(transcriptEnd(file, 'first', OPENING_BYTES) ?? '')?.[1];
    if (folder && pathWithin(withSlashes(root), withSlashes(JSON.parse(folder))) !== undefined) yield file;
  }
}
