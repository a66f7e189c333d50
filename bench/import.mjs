// Imports made-up transcripts of 20 MB and 200 MB with the built command, beside a program that only parses their lines.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CART_PLAN, claude, ROOT } from '../src/run/testing/transcripts.ts';
import { MAIN, startPlanhold, TOKENS } from './support/server.mjs';

const PRINT_PEAK = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;
const PARSE_ONLY = `for await (const line of (await import('node:readline')).createInterface((await import('node:fs')).createReadStream(process.argv[1]))) if (line) JSON.parse(line)`;
const codeOf = (lines, round) =>
  Array.from({ length: lines }, (_, at) => `export const priceOf${(round + at) % 97} = (cart) => totalOf(cart);`).join(
    '\n',
  );

/** One plan, and then rounds of a read, an edit and a test run. Returns the number of calls. */
function writeTranscript(file, megabytes) {
  appendFileSync(file, `${claude.file(claude.user(`Implement the following plan:\n${CART_PLAN}`))}\n`);
  let round = 0;
  for (let size = 0; size < megabytes * 2 ** 20; round += 1) {
    const rows = claude.file(
      claude.call('Read', { file_path: `${ROOT}/src/cart.ts` }, codeOf(300, round)),
      claude.say(`Now the discount, part ${round}.`),
      claude.edit(round % 2 ? 'src/cart.ts' : 'src/receipt.ts', codeOf(20, round)),
      claude.bash(`npm test -- cart${round} 2>&1 | tail -40`, `Exit code 1\n${codeOf(40, round)}`, round % 4 === 0),
    );
    appendFileSync(file, `${rows}\n`);
    size += rows.length;
  }
  return round * 3;
}

function measure(args, settings) {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', PRINT_PEAK, ...args], {
    env: { ...process.env, ...settings },
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  return {
    seconds: (performance.now() - began) / 1000,
    megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024,
    stdout,
  };
}

function peakOf(pid) {
  return process.platform === 'linux'
    ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024
    : NaN;
}

const folder = mkdtempSync(join(tmpdir(), 'planhold-bench-'));
const results = [];
console.log('| Transcript | Calls | Import | Parsing alone | Peak of the command | Peak of the server |');
try {
  for (const size of [20, 200]) {
    const file = join(folder, `${size}.jsonl`);
    const calls = writeTranscript(file, size);
    const server = await startPlanhold();
    try {
      const ours = measure([MAIN, 'import', file, '--json'], {
        PLANHOLD_HOME: server.home,
        PLANHOLD_URL: server.url,
        PLANHOLD_TOKEN: TOKENS.reviewer,
      });
      const stored = JSON.parse(ours.stdout).plans.reduce((sum, plan) => sum + plan.calls, 0);
      if (stored !== calls) throw new Error(`${stored} of ${calls} calls were imported.`);
      const baseline = measure(['--input-type=module', '-e', PARSE_ONLY, file]);
      const cells = [
        `${size} MB`,
        calls,
        ...[ours, baseline].map(({ seconds }) => `${seconds.toFixed(1)} s`),
        ...[ours.megabytes, peakOf(server.pid)].map((peak) => `${peak.toFixed(0)} MB`),
      ];
      console.log(`| ${cells.join(' | ')} |`);
      results.push(ours);
    } finally {
      await server.stop();
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
const [small, large] = results;
console.log(`Ten times the text takes ${(large.seconds / small.seconds).toFixed(1)} times as long (goal: at most 12).`);
process.exitCode = large.seconds <= small.seconds * 12 && large.megabytes < 300 ? 0 : 1;
