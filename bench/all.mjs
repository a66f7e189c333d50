// npm run bench -- [NAME [ARGUMENTS]]: every benchmark in turn, or one. docs/performance.md has their methods.
import { join } from 'node:path';
import { build, install, ROOT, runTool } from '../scripts/setup.mjs';
import { installSystemPackages, missingSystemPackages } from '../scripts/system-packages.mjs';

const SHAPES = ['mixed', 'chain', 'fan'];
const EVERY = [
  ['layout'],
  ...SHAPES.map((shape) => ['graph', '--shape', shape]),
  ['server'],
  ['stalls'],
  ['commands'],
  ['hook'],
  ['checkpoints'],
  ['run'],
  ['long-lines'],
  ['reading'],
  ['replay'],
  ['record'],
  ['import'],
];

const programs = installSystemPackages(missingSystemPackages());
install();
build();
await programs;
for (const [name, ...args] of process.argv.length > 2 ? [process.argv.slice(2)] : EVERY) {
  console.log(`\n== ${[name, ...args].join(' ')}`);
  if (!runTool('tsx', [join(ROOT, 'bench', `${name}.mjs`), ...args], { stdio: 'inherit' })) process.exitCode = 1;
}
