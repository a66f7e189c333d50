// A real project folder, the edits that an agent makes to it, and what it must hold when only some of them stand.
import { execSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const STEPS = [1, 2, 3];
/** Each step edits with the Write tool once, and with a shell command once. */
const EDITS = STEPS.flatMap((step) => [`${step}w`, `${step}s`]);
/** Enough that a kill can come between two of an undo's writes. */
const PARTS = [...'abcdefgh'];

const body = (word: string): string => `${word}\n`.repeat(500);
/** Every command edits its own line of this file, so undoing one step takes a merge. */
const shared = (standing: ReadonlySet<string>): string =>
  STEPS.map((step) => `${standing.has(`${step}s`) ? 'new' : 'old'} ${step}\n${'between\n'.repeat(5)}`).join('');

function filesOf(edit: string, stands: boolean): [string, string][] {
  const text = body(`${stands ? 'new' : 'old'} ${edit}`);
  if (edit.endsWith('w')) return [[`${edit}.txt`, text]];
  const moved: [string, string] = [`${edit}-${stands ? 'moved' : 'here'}.txt`, body(edit)];
  return [moved, ...PARTS.map((part): [string, string] => [`${edit}-${part}.txt`, text])];
}

function contentsWith(standing: ReadonlySet<string>): Map<string, string> {
  return new Map([['shared.txt', shared(standing)], ...EDITS.flatMap((edit) => filesOf(edit, standing.has(edit)))]);
}

/** The edit that a file belongs to. `shared.txt` belongs to none. */
export const editOf = (path: string): string | undefined => EDITS.find((edit) => path.startsWith(edit));

export const pathsOf = (edit: string): string[] => [
  ...new Set([true, false].flatMap((stands) => filesOf(edit, stands).map(([path]) => path))),
  ...(edit.endsWith('s') ? ['shared.txt'] : []),
];

export const PLAN = `# Renew the files

## Steps

${STEPS.map((step) => `${step}. Renew \`${step}w.txt\` and \`${step}s-a.txt\`.`).join('\n')}
`;

export interface ToolUse {
  tool_name: string;
  tool_input: object;
  /** Absent for a command that is only judged. */
  run?: () => void;
}

export class Project {
  readonly root: string;
  private mine = '';

  constructor(root: string) {
    this.root = root;
    mkdirSync(root, { recursive: true });
    for (const [path, text] of contentsWith(new Set())) writeFileSync(join(root, path), text);
    this.editAsUser();
  }

  editAsUser(): void {
    this.mine += 'by the user\n';
    writeFileSync(join(this.root, 'mine.txt'), this.mine);
  }

  toolUse(edit: string): ToolUse {
    if (edit.endsWith('w')) {
      const [file_path, content] = [join(this.root, `${edit}.txt`), body(`new ${edit}`)];
      return { tool_name: 'Write', tool_input: { file_path, content }, run: () => writeFileSync(file_path, content) };
    }
    const files = [...PARTS.map((part) => `${edit}-${part}.txt`), 'shared.txt'].join(' ');
    const command = `perl -pi -e 's/old ${edit[0]}/new ${edit[0]}/' ${files} && mv ${edit}-here.txt ${edit}-moved.txt`;
    return { tool_name: 'Bash', tool_input: { command }, run: () => execSync(command, { cwd: this.root }) };
  }

  /** The files that are not as they would be if exactly these edits stood. */
  differences(standing: ReadonlySet<string>): string[] {
    const wanted = contentsWith(standing).set('mine.txt', this.mine);
    return [...new Set([...wanted.keys(), ...readdirSync(this.root)])].filter(
      (path) => this.read(path) !== wanted.get(path),
    );
  }

  /** The files that hold neither their old content nor their new. It can be asked at any moment. */
  torn(): string[] {
    const [before, after] = [contentsWith(new Set()), contentsWith(new Set(EDITS))];
    const isWhole = (path: string): boolean =>
      path === 'shared.txt'
        ? this.read(path)?.replaceAll('new', 'old') === before.get(path)
        : [before.get(path), after.get(path)].includes(this.read(path));
    return [...new Set([...before.keys(), ...after.keys()])].filter((path) => !isWhole(path));
  }

  private read(path: string): string | undefined {
    try {
      return readFileSync(join(this.root, path), 'utf8');
    } catch (error: any) {
      if (error.code === 'ENOENT') return undefined;
      throw error;
    }
  }
}
