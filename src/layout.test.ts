// The linter refuses a circle between files. This refuses one between folders.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const SOURCE = /^(?!.*(?:\.test\.|testing[\\/])).*\.tsx?$/;
const RELATIVE_IMPORT = /(?<=(?:from |import\()')\.[^']+(?=')/g;

function importsBetweenFolders() {
  const imports = new Map<string, Set<string>>();
  for (const file of readdirSync(import.meta.dirname, { recursive: true, encoding: 'utf8' }).filter((path) =>
    SOURCE.test(path),
  )) {
    const folder = dirname(file);
    const paths = readFileSync(join(import.meta.dirname, file), 'utf8').match(RELATIVE_IMPORT) ?? [];
    const others = paths.map((path) => dirname(join(folder, path))).filter((other) => other !== folder);
    imports.set(folder, new Set([...(imports.get(folder) ?? []), ...others]));
  }
  return imports;
}

test('no folder imports itself through other folders', () => {
  const imports = importsBetweenFolders();
  expect(imports.get(join('plan', 'rules'))).toContain(join('plan', 'model'));
  const circles = [...imports].flatMap(([start, direct]) => {
    const paths = new Map([...direct].map((folder) => [folder, `${start} → ${folder}`]));
    for (const [folder, path] of paths) {
      for (const next of imports.get(folder) ?? []) if (!paths.has(next)) paths.set(next, `${path} → ${next}`);
    }
    return paths.get(start) ?? [];
  });
  expect(circles).toEqual([]);
});
