import { expect, test } from 'vitest';
import { analyse } from './analyse.ts';

test.each([
  'ls -la src && cat README.md | head -20',
  'rg -n "a > b|c" src 2>/dev/null',
  "sed -n '1,40p' src/main.ts",
  'git -C shop log --oneline -5; git status 2>&1',
  'git branch -a',
  'find . -name "*.ts" | sort | uniq -c',
  'for f in src/*.ts; do sed -n 1,20p "$f"; done',
  'git diff $(git merge-base HEAD main) --stat',
  'find . -name "*.ts" | xargs grep -l total',
  'ssh web "docker exec db psql -c \'select count(*) from orders\'"',
  `node -e "console.log(require('./package.json').version)"`,
  'planhold next p123 --wait 45',
  "planhold revise p123 - <<'EOF'\n1. Run `rm -rf x` > $(now)\nEOF",
])('it only reads, or talks to Planhold: %s', (line) => {
  expect(analyse(line).changes).toBe(false);
});

test.each([
  'touch marker',
  'ls && touch marker',
  'ls & touch marker',
  'ls\ntouch marker',
  'echo made > marker',
  'echo made >/dev/null.txt',
  'cat a | tee b',
  'echo $(touch marker)',
  'echo "`touch marker`"',
  'cat <(touch marker)',
  'cat <<EOF\n$(touch marker)\nEOF',
  "cat <<'EOF' > marker\nx\nEOF",
  "cat <<'EOF'\nx\nEOF\ntouch marker",
  'sed -i s/a/b/ file',
  "sed -n 'w marker' file",
  'find . -delete',
  'sort -o file file',
  'git branch -D main',
  'git diff --output=marker',
  'GIT_EXTERNAL_DIFF=script git diff',
  './ls',
  'PATH=. ls',
  'find . $OPTIONS',
  "sh -c 'set -- -delete; find . $1'",
  `awk '{ print > "x" }' a`,
  'curl -sofile example.com',
  'git stash -m list',
  'psql -c "select setval(1)"',
  `python -c "open('a', 'w')"`,
  `pwsh -c 'cd C:\\src\\; Remove-Item data'`,
  "pwsh -c 'gci | % Delete'",
  'planhold run p123 1 -- touch marker',
  'planhold connect claude --undo',
])('it may change something: %s', (line) => {
  expect(analyse(line).changes).toBe(true);
});
