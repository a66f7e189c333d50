import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from './analyse.ts';
import { FAMILIES } from './hazards/families.ts';
import { shellLine } from './quote.ts';

const shop = { cwd: '/home/dev/shop', root: '/home/dev/shop', home: '/home/dev' };
const quoted = (text) => shellLine([text]);
const HELD = [
  ...FAMILIES.flatMap(({ rules }) => rules).filter(({ held }) => !held.includes('<')),
  { rule: 'outside-project', held: 'rm -rf /srv/data' },
  { rule: 'git-reset', held: 'git reset --hard' },
];

const SPELLINGS = [
  (word) => word,
  (word) => `'${word}'`,
  (word) => `"${word}"`,
  (word) => `$'${word}'`,
  (word) => `\\${word}`,
  (word) => `${word[0]}''${word.slice(1)}`,
  (word) => `\\\n${word}`,
];
const PREFIXES = [
  'sudo -u ana',
  'env A=1',
  'timeout 5',
  'nice -n 5',
  'nohup',
  'command',
  'doppler run --',
  'aws-vault exec live --',
  'uv run',
  'docker exec -it db',
  'xargs',
];
const REDIRECTIONS = [
  (line) => line,
  (line) => `${line}>log`,
  (line) => `2>/dev/null ${line}`,
  (line) => `A=1 ${line} 2>&1 </dev/null`,
];
const SURROUNDINGS = [
  (line) => `ls && ${line}`,
  (line) => `false || { ${line}\n}`,
  (line) => `echo $((1<<2)) # it's\n${line}\ngit status`,
  (line) => `( ${line}\n) | tee log &`,
  (line) => `if true; then ${line}\nfi`,
  (line) => `for n in 1 2; do ${line}\ndone`,
  (line) => `while read -r n; do ${line}\ndone < list`,
  (line) => `case $X in a) ${line}\n;; esac`,
  (line) => `go() { ${line}\n}; go`,
  (line) => `echo "$( ${line}\n)"`,
  (line) => `: \${X:-$( ${line}\n)}`,
  (line) => `[[ -n $( ${line}\n) ]]`,
  (line) => `diff <( ${line}\n) old`,
  (line) => `cat <<'NOTE'\nit's "open\nNOTE\n${line}`,
  (line) => `bash -lc ${quoted(line)}`,
  (line) => `eval ${quoted(line)}`,
  (line) => `ssh -p 22 web ${quoted(line)}`,
  (line) => `sh <<< ${quoted(line)}`,
  (line) => `bash <<'END${line.length}'\n${line}\nEND${line.length}\ntrue`,
  (line) => `C=${quoted(line)}; sh -c "$C"`,
];

test('a held command stays held by its own rule, however it is wrapped, quoted, redirected or surrounded', () => {
  const some = (items, maxLength) => fc.array(fc.constantFrom(...items), { maxLength });
  fc.assert(
    fc.property(
      fc.constantFrom(...HELD),
      some(SPELLINGS, 8),
      some(PREFIXES, 3),
      fc.constantFrom(...REDIRECTIONS),
      some(SURROUNDINGS, 4),
      ({ rule, held }, spellings, prefixes, redirect, surroundings) => {
        const words = held.split(' ').map((word, at) => spellings[at]?.(word) ?? word);
        const line = surroundings.reduce(
          (inner, surround) => surround(inner),
          redirect([...prefixes, ...words].join(' ')),
        );
        const { hazards, changes } = analyse(line, shop);
        expect(
          hazards.map((hazard) => hazard.rule),
          line,
        ).toContain(rule);
        expect(changes).toBe(true);
      },
    ),
    { seed: 16, numRuns: 3000 },
  );
});

test('any text gets an answer, with spans inside it', () => {
  const pieces = fc.constantFrom(
    ...' \n;|&(){}<>$`\'"\\#=*~%'.split(''),
    '<<E',
    '$(',
    '${',
    'rm -rf ',
    'bash -c ',
    'if ',
    'git ',
    'psql -c ',
    'python -c ',
    '__proto__',
    'constructor',
  );
  fc.assert(
    fc.property(
      fc.string({ unit: fc.oneof(pieces, fc.string({ unit: 'binary', maxLength: 2 })), maxLength: 30, size: 'max' }),
      fc.constantFrom('bash', 'powershell', 'cmd'),
      (line, dialect) => {
        const { hazards, commands, changes, isOpaque } = analyse(line, { ...shop, dialect });
        for (const { span } of [...hazards, ...commands])
          expect(span[0] >= 0 && span[0] <= span[1] && span[1] <= line.length, line).toBe(true);
        expect(changes || !(isOpaque || hazards.length > 0)).toBe(true);
      },
    ),
    { seed: 16, numRuns: 3000 },
  );
});

test.each(['ls; ', '$(', 'sudo ', 'A=$A$A$A; ', 'eval '])('a hazard after a megabyte of %j is still found', (piece) => {
  expect(analyse(`A=a; ${piece.repeat(1e6 / piece.length)}\ngit push -f`, shop).hazards).not.toEqual([]);
});
