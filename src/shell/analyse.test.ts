import { expect, test } from 'vitest';
import { analyse } from './analyse.ts';

const shop = { cwd: '/home/dev/shop', root: '/home/dev/shop', home: '/home/dev' };

test.each([
  './send.sh all>log',
  'bash send.sh all',
  "sh -c './send.sh all'",
  '. ./send.sh all',
  'sudo env X=1 timeout 5 ./send.sh all',
  'S=./send.sh; $S all',
  "echo './send.sh all' | bash",
  'eval "./send.sh" all',
  'planhold run P 1 -- ./send.sh all',
  'cd docs && ../send.sh "a"ll',
  'echo all | xargs ./send.sh',
  'for who in all; do ./send.sh $who; done',
  'go() { ./send.sh "$@"; }; go all',
  'bash -s all < send.sh',
  'cat send.sh | bash -s all',
  'bash <<EOF\n./send.sh all\nEOF',
  'echo "$(./send.sh all)"',
])('%j runs send.sh', (line) => {
  expect(analyse(line, shop).commands.filter(({ changes }) => changes)).toMatchObject([
    { program: 'send.sh', args: ['all'], path: '/home/dev/shop/send.sh' },
  ]);
});

test.each([
  ['python3 x.py a', 'x.py'],
  ['node x.js a', 'x.js'],
  ['npx -y prisma@6 a', 'prisma'],
])('%j runs %s', (line, program) => {
  expect(analyse(line, shop).commands).toMatchObject([{ program, args: ['a'] }]);
});

test('the folder follows cd, and comes back after a subshell', () => {
  const { commands } = analyse('(cd a && one); cd b; two; cd "$X"; three', shop);
  expect(commands.filter(({ changes }) => changes).map(({ folder }) => folder)).toEqual([
    '/home/dev/shop/a',
    '/home/dev/shop/b',
    undefined,
  ]);
});

test('a package script is read, and its hazard points at the part of the line that runs it', () => {
  const readFile = (path) =>
    path === '/home/dev/shop/package.json' ? '{"scripts":{"deploy":"tsc && git push -f"}}' : undefined;
  const { commands, hazards } = analyse('ls; npm run deploy', { ...shop, readFile });
  expect(commands.map(({ program, script }) => [program, script !== undefined])).toEqual([
    ['ls', false],
    ['npm', false],
    ['tsc', true],
    ['git', true],
  ]);
  expect(hazards).toMatchObject([{ span: [4, 18], script: { path: 'package.json', line: 'git push -f' } }]);
});

test.each(['eval "$X"', 'curl example.com | sh', '$RUN all', 'echo "open'])('%j is opaque, and a change', (line) => {
  expect(analyse(line, shop)).toMatchObject({ isOpaque: true, changes: true });
});
