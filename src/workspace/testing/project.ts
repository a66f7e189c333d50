// A real project folder with its checkpoints, both removed when the test ends.
import { execFileSync } from 'node:child_process';
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Checkpoints } from '../checkpoints.ts';

/** Every file's kind and bytes, by path. */
export function contentsOf(root, folder = ''): Record<string, string> {
  const entries = readdirSync(join(root, folder)).flatMap((name) => {
    const [path, file] = [`${folder}${name}`, join(root, folder, name)];
    const stat = lstatSync(file);
    if (stat.isDirectory()) return Object.entries(contentsOf(root, `${path}/`));
    if (stat.isSymbolicLink()) return [[path, `link ${readlinkSync(file)}`]];
    return [[path, `${stat.mode & 0o100 ? 'executable ' : ''}${readFileSync(file, 'latin1')}`]];
  });
  return Object.fromEntries(entries);
}

export function testProject(files = {}, options = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'planhold project ')));
  onTestFinished(() => rmSync(base, { recursive: true, force: true }));
  const [root, folder] = [join(base, 'shop'), join(base, 'checkpoints')];
  const at = (path) => join(root, path);
  const write = (path, content) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content);
  };
  mkdirSync(root);
  for (const [path, content] of Object.entries(files)) write(path, content);
  const checkpoints = new Checkpoints(root, { folder, ...options });
  let count = 0;
  return {
    base,
    root,
    folder,
    checkpoints,
    at,
    write,
    remove: (path) => rmSync(at(path), { recursive: true, force: true }),
    contents: () => contentsOf(root),
    git: (...args) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
        cwd: root,
        stdio: 'pipe',
      }).toString(),
    shadow: (...parts) => join(folder, readdirSync(folder)[0]!, ...parts),
    async call(work, plan = 'p1') {
      const call = { session: 's', id: `call ${count++}` };
      await checkpoints.begin(plan, call);
      await work();
      return (await checkpoints.end(call))!;
    },
    /** Takes the ids of records, oldest first. */
    undo: (records, id = `undo-${count++}`) =>
      checkpoints.undo(
        'p1',
        id,
        records.flatMap((record) => checkpoints.changesOf('p1', record)),
      ),
  };
}
