// Lints, type-checks and runs every suite. Each part runs even if an earlier one failed.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AGENT_SUITE, agentSettings, pendingAgentInstalls } from './real-agents.mjs';
import { build, install, runTool } from './setup.mjs';
import { installSystemPackages, missingSystemPackages } from './system-packages.mjs';

const reports = mkdtempSync(join(tmpdir(), 'planhold-reports-'));
const total = { passed: 0, failed: 0 };

function check(title, tool, args) {
  console.log(`\n== ${title}`);
  total[runTool(tool, args, { stdio: 'inherit' }) ? 'passed' : 'failed'] += 1;
}

/** A suite that crashes, or leaves no report, counts as a failure. */
function suite(title, tool, args, { report, env, count }) {
  console.log(`\n== ${title}`);
  const succeeded = runTool(tool, args, { stdio: 'inherit', env: { ...process.env, ...env } });
  let counts = { passed: 0, failed: 1 };
  try {
    counts = count(JSON.parse(readFileSync(report, 'utf8')));
  } catch (error) {
    console.error(`${title} left no report: ${error.message}`);
  }
  total.passed += counts.passed;
  total.failed += Math.max(counts.failed, succeeded ? 0 : 1);
}

const TESTED_AGENTS = ['codex'];
const packages = missingSystemPackages();
const installs = [
  ...packages.map((name) => `${name}, system-wide, with apt-get (as root, or by sudo if that needs no password)`),
  ...pendingAgentInstalls(TESTED_AGENTS),
];
if (installs.length > 0)
  console.error(['The tests will install these outside the checkout:', ...installs].join('\n  - '));
if (installs.length > 0 && process.stdin.isTTY) {
  console.error('Starting in 5 seconds. Press Ctrl+C to stop.');
  await sleep(5000);
}

const programs = installSystemPackages(packages);
install();
build();
await programs;

check('Lint', '@biomejs/biome', ['check', '--error-on-warnings', '.']);
check('Types', 'typescript', ['-p', 'tsconfig.json']);
check('Unused files, exports and packages', 'knip', []);

const unit = join(reports, 'unit.json');
suite(
  'Unit and property tests',
  'vitest',
  ['run', '--reporter=default', '--reporter=json', `--outputFile.json=${unit}`],
  {
    report: unit,
    count: (result) => ({ passed: result.numPassedTests, failed: result.numFailedTests }),
  },
);

const playwrightCount = ({ stats }) => ({ passed: stats.expected, failed: stats.unexpected + stats.flaky });

const browser = join(reports, 'browser.json');
suite('Browser tests', 'playwright', ['test', '--reporter=list,json'], {
  report: browser,
  env: { PLAYWRIGHT_JSON_OUTPUT_FILE: browser },
  count: playwrightCount,
});

const agents = join(reports, 'agents.json');
suite('A real agent', 'playwright', [...AGENT_SUITE, '--reporter=list,json'], {
  report: agents,
  env: { PLAYWRIGHT_JSON_OUTPUT_FILE: agents, ...agentSettings(TESTED_AGENTS) },
  count: playwrightCount,
});

rmSync(reports, { recursive: true });
console.log(`\n${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 ? 1 : 0;
