// npm run bench -- long-lines: the analyser's time on lines of 0.25 and 1 MB. Linear time makes the ratio about 4.
import { analyse } from '../src/shell/analyse.ts';

const shop = { cwd: '/home/dev/shop', root: '/home/dev/shop', home: '/home/dev' };
/** What stands before, what is repeated, what stands after, and the shell. */
const SHAPES = [
  ['', 'ls -l; ', ''],
  ['', 'cat a | ', 'wc'],
  ['', 'cd a && ', 'ls'],
  ['rm -rf ', 'dist ', ''],
  ['git ', '-v ', 'push'],
  ['gcloud ', 'a ', ''],
  ['', 'sudo ', 'ls'],
  ['', '$(', ''],
  ['A=a; ', 'A=$A$A; ', ''],
  ['echo ', '{a,b}', ''],
  ['', 'echo a >> f; ', ''],
  ['find . ', '-exec ls {} + ', ''],
  ["cat > a <<'E'\n", 'some text\n', 'E'],
  ['psql -c "', 'alter table a ', '"'],
  ['psql -c "delete from a where ', 'a', '"'],
  ['psql -c "select ', '(\n', '"'],
  ['psql -c "select ', '\n', '"'],
  ['python -c "', "os.system('ls'); ", '"'],
  ['python -c "', "rm(a); '", '"'],
  ['sed "', 's/a', '"'],
  ['awk "', 'print /', '"'],
  ['curl a.test -d "mutation ', 'a: \\" ', '"'],
  ['rm -r ', 'a/', ''],
  ['', 'gci a; ', '', 'powershell'],
  ['echo ', '"a"', '', 'powershell'],
  ['', 'dir & ', '', 'cmd'],
];

function time([before, piece, after, dialect], size) {
  const line = before + piece.repeat(size / piece.length) + after;
  const began = performance.now();
  analyse(line, { ...shop, dialect });
  return performance.now() - began;
}

for (const shape of SHAPES.slice(Number(process.argv[2] ?? 0))) {
  const [short, long] = [250_000, 1_000_000].map((size) => time(shape, size));
  console.log(
    `${JSON.stringify(shape.slice(0, 2).join('')).padEnd(40)} ${short.toFixed(0)} ms, ${long.toFixed(0)} ms: ${(long / short).toFixed(1)}×`,
  );
}
