// Reading against markdown-it's bare parse: time, peak memory, and growth with the size of the text.
// Run: npx tsx bench/reading.mjs [NAME OF ONE SHAPE]
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import MarkdownIt from 'markdown-it';
import { readPlan } from '../src/formats/index.ts';
import { makeSteps, toMarkdown } from './make-plan.mjs';

const STEPS = 20_000;
const RUNS = 5;
const GOALS = { baseline: 2, megabytes: 400, growth: 12 };

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at + 1)).join('\n');
const SHAPES = {
  native: (count) => toMarkdown(makeSteps(count)),
  'one wide join': (count) => toMarkdown(makeSteps(count, 'fan')),
  headings: (count) =>
    lines(count, (n) => `## Task ${n}: Copy table ${n}\n\nCopy its rows.\n\n**Depends on:** Task ${n - 1}\n`),
  checklist: (count) =>
    lines(
      count,
      (n) => `${n % 50 === 1 ? `## Phase ${n}: Copy\n` : ''}- [ ] T${n + 100} Copy table ${n}\n  - File: a.ts`,
    ),
  table: (count) =>
    `| ID | Task | Depends on |\n|--|--|--|\n${lines(count, (n) => `| ${n} | Copy table ${n} | ${n - 1} |`)}`,
  'long lines': (count) =>
    lines(
      4,
      (n) => `${n}. Copy ${'*the* [rows] (depends on `a`, '.repeat(count / 2)}\n- Depends on: ${'x, '.repeat(count)}`,
    ),
  // markdown-it stops reading at 50 levels, so this stays below that.
  'deep nesting': (count) =>
    lines(count, (n) => `${' '.repeat((n % 40) * 2)}${n % 40 ? '-' : `${n / 40}.`} Copy table ${n}`),
  json: (count) => JSON.stringify({ steps: makeSteps(count) }, null, 1),
  csv: (count) => `ID,Task,Depends on\n${lines(count, (n) => `${n},Copy table ${n},${n - 1}`)}`,
};
const NOT_MARKDOWN = ['json', 'csv'];

/** The best time of each, taken in turns so that a busy moment slows them all alike. */
function fastest(works) {
  const best = works.map(() => Infinity);
  for (let run = 0; run < RUNS; run++) {
    works.forEach((work, at) => {
      const start = performance.now();
      work();
      best[at] = Math.min(best[at], performance.now() - start);
    });
  }
  return best;
}

const [only, mode] = process.argv.slice(2);
if (mode === 'memory') {
  readPlan(SHAPES[only](STEPS));
  console.log(Math.round(process.resourceUsage().maxRSS / 1024));
  process.exit(0);
}

const parser = new MarkdownIt();
const rows = Object.keys(SHAPES)
  .filter((shape) => !only || shape === only)
  .map((shape) => {
    const [small, large] = [SHAPES[shape](STEPS / 10), SHAPES[shape](STEPS)];
    const [ms, tenSmall, baseline] = fastest([
      () => readPlan(large),
      // The results are kept, so that ten small reads hold as much memory as one large one.
      () => Array.from({ length: 10 }, () => readPlan(small)),
      ...(NOT_MARKDOWN.includes(shape) ? [] : [() => parser.parse(large, {})]),
    ]);
    const smallMs = tenSmall / 10;
    const megabytes = Number(
      execFileSync(process.execPath, [...process.execArgv, fileURLToPath(import.meta.url), shape, 'memory']),
    );
    // Numbers get longer as plans grow, so the growth is scaled to exactly ten times the text.
    const growth = (ms / smallMs) * ((10 * small.length) / large.length);
    const ratio = baseline && ms / baseline;
    const met = !(ratio > GOALS.baseline) && megabytes < GOALS.megabytes && growth <= GOALS.growth;
    const round = (number) => (number ? Number(number.toFixed(number < 20 ? 2 : 0)) : '-');
    return {
      shape,
      ms: round(ms),
      'markdown-it ms': round(baseline),
      ratio: round(ratio),
      'peak MB': megabytes,
      '10x text': round(growth),
      met,
    };
  });
console.table(rows);
process.exitCode = rows.every((row) => row.met) ? 0 : 1;
