import { describe, expect, test } from 'vitest';
import { analyse } from './analyse.ts';
import { FAMILIES } from './hazards/families.ts';
import { SQL_RULES } from './hazards/sql.ts';
import { shellLine } from './quote.ts';
import { CODE_RULES } from './read-code.ts';

const shop = { cwd: '/home/dev/shop', root: '/home/dev/shop', home: '/home/dev' };
const rulesOf = (line, dialect?) => analyse(line, { ...shop, dialect }).hazards.map(({ rule }) => rule);
const through = (words, rows) =>
  rows.map((row) => ({ ...row, held: shellLine([...words, row.held]), passes: shellLine([...words, row.passes]) }));

test.each([
  ...FAMILIES.flatMap(({ rules }) => rules),
  ...through(['psql', '-c'], SQL_RULES),
  ...through(['python', '-c'], CODE_RULES),
])('$rule holds its example and passes its neighbour', ({ rule, held, passes }) => {
  expect(rulesOf(held)).toEqual([rule]);
  expect(rulesOf(passes)).toEqual([]);
});

describe('rules that are not rows', () => {
  test.each([
    ['outside-project', 'rm -rf /mnt/nas/build/contracts', 'rm -rf /tmp/scratch ~/.cache/pip'],
    ['outside-project', 'rm ../notes.txt', 'rm notes.txt'],
    ['outside-project', 'D=; rm -rf "$D"/*', 'D=$(mktemp -d); rm -rf "$D"/*'],
    ['outside-project', 'ssh web "rm -rf /srv/uploads"', 'ssh web "rm -rf /tmp/build"'],
    ['outside-project', 'rsync -a --delete out/ web:/srv', 'rsync -a out/ web:/srv'],
    ['outside-project', 'find ~/Documents -mtime +30 -delete', "find . -name '*.pyc' -delete"],
    [
      'outside-project',
      `python -c "import shutil; shutil.rmtree('/srv/data')"`,
      `python -c "print('shutil.rmtree(x)')"`,
    ],
    [
      'outside-project',
      `node -e "fs.rmSync(os.homedir() + '/a', { recursive: true })"`,
      `node -e "fs.rmSync('dist', { recursive: true })"`,
    ],
    ['unknown-target', 'cat list | xargs rm -rf', 'find . -name node_modules | xargs rm -rf'],
    ['delete-repository', 'rm -rf .git', 'rm -f .git/index.lock'],
    ['delete-files', 'rm -rf build/contracts', 'rm -rf packages/a/build'],
    ['overwrite-disk', 'dd if=a.iso of=/dev/sdb', 'dd if=a.iso of=/dev/null'],
    ['overwrite-settings', 'echo x > ~/.zshrc', 'echo x >> ~/.zshrc'],
    ['git-checkout', 'git checkout HEAD -- src', 'git checkout -b release/1.2 main'],
    ['git-restore', 'git restore .', 'git restore --staged .'],
    ['git-clean', 'git clean -fdx', 'git clean -fdxn'],
    ['http-delete', 'curl -sX DELETE https://api.test/v1/volumes/4', 'curl -sX DELETE localhost:3000/v1/volumes/4'],
    ['http-delete', 'gh api -X DELETE repos/a/b', 'gh api repos/a/b'],
    ['http-pay', 'curl https://api.test/v1/refunds -d charge=1', 'curl https://api.test/v1/refunds'],
    [
      'graphql-delete',
      `curl api.test/graphql -d '{"query":"mutation { volumeDelete(id: 1) }"}'`,
      `curl api.test/graphql -d '{"query":"{ volumes { deletedAt } }"}'`,
    ],
    [
      'collection-delete',
      "mongosh --eval 'db.orders.deleteMany({})'",
      "mongosh --eval 'db.orders.deleteMany({ id: 4 })'",
    ],
    [
      'force-push',
      `python -c "import subprocess; subprocess.run(['git', 'push', '-f'])"`,
      `python -c "print('git push -f')"`,
    ],
    ['sql-drop', 'echo "drop table a" > a.sql; psql -f a.sql', 'echo "drop table a" > a.sql'],
    ['task-name', 'npm run db:reset', 'npm run test:db:reset'],
    ['subcommand-name', 'acme clusters delete main', 'acme clusters list'],
    ['names-destructive-program', 'terraform "open', 'echo "open'],
    ['own-files', 'echo {} > .claude/settings.local.json', 'cat .claude/settings.local.json'],
    ['own-files', 'sed -i s/a/b/ ~/.codex/hooks.json', 'cp ~/.codex/hooks.json /tmp/a'],
    ['own-files', 'mv ~/.planhold /tmp/a', 'mkdir -p .planhold/plans'],
    ['own-files', 'sqlite3 ~/.planhold/data/a.db "delete from t where id = 1"', 'ls ~/.planhold'],
  ])('%s holds %j and passes %j', (rule, held, passes) => {
    expect(rulesOf(held)).toEqual([rule]);
    expect(rulesOf(passes)).toEqual([]);
  });

  test.each([
    ['powershell', 'del -Recurse C:\\Clients', 'del -Recurse $env:TEMP\\build'],
    ['powershell', "$d = 'D:\\work'; if (Test-Path $d) { ri $d -r -Force }", 'Remove-Item D:\\work -Recurse -WhatIf'],
    ['powershell', 'gci D:\\work | % { Remove-Item $_ -Recurse }', 'gci .\\obj | Remove-Item -Recurse'],
    ['powershell', '[IO.Directory]::Delete("D:\\work", $true)', 'Remove-Item -Recurse -Force bin, obj'],
    ['powershell', 'cmd /c "rd /s /q D:\\work"', 'cmd /c "rd /s /q node_modules"'],
    ['cmd', 'if exist D:\\work rmdir /s/q D:\\work', 'echo rmdir /s D:\\work'],
  ])('in %s, %j deletes outside the project and %j does not', (dialect, held, passes) => {
    expect(rulesOf(held, dialect)).toEqual(['outside-project']);
    expect(rulesOf(passes, dialect)).toEqual([]);
  });

  test('a project or a home folder under a temporary folder is no scratch', () => {
    const context = { cwd: '/tmp/a/shop', root: '/tmp/a/shop', home: '/tmp/b/home' };
    const held = ['/tmp/a', '/tmp/a/shop/src', '~/Documents', '/tmp/*', '/tmp/c'].map(
      (path) => analyse(`rm -rf ${path}`, context).hazards.length,
    );
    expect(held).toEqual([1, 1, 1, 1, 0]);
  });
});
