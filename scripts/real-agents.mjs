// Other vendors' agents at pinned versions. They are large, so they are installed apart from the project, when needed.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { npm } from './setup.mjs';

const PLATFORM = `${process.platform}-${process.arch}`;

/** `program` is found under node_modules. Install scripts stay off, so native programs are named directly. */
const AGENTS = {
  gemini: { spec: '@google/gemini-cli@0.72.0', program: '@google/gemini-cli/bundle/gemini.js' },
  codex: { spec: '@openai/codex@0.177.3', program: '@openai/codex/bin/codex.js' },
  opencode: { spec: 'opencode-ai@1.19.5', program: `opencode-${PLATFORM}/bin/opencode` },
  claude: { spec: '@anthropic-ai/claude-code@2.1.358', program: `@anthropic-ai/claude-code-${PLATFORM}/claude` },
};

export const AGENT_SUITE = ['test', '--config', 'e2e/agents/playwright.config.ts'];

const FRAMEWORKS = ['@langchain/langgraph@1.7.5', '@openai/agents@0.20.0', 'zod@4'];

/** The folder that has these packages. If they fail to install, so do their tests. */
function folderWith(...specs) {
  const folder = join(
    process.env.PLANHOLD_AGENTS_DIR ?? join(tmpdir(), 'planhold-agents'),
    specs.join('+').replaceAll('/', '+'),
  );
  const stamp = join(folder, 'installed');
  if (existsSync(stamp)) return folder;
  console.error(`Installing ${specs.join(', ')} in ${folder}…`);
  mkdirSync(folder, { recursive: true });
  const quiet = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  if (npm(['install', '--prefix', folder, ...quiet, ...specs])) writeFileSync(stamp, '');
  return folder;
}

const OPENCLAW = 'openclaw@2026.9.6';

function runsOpenClaw(node) {
  const [major, minor] = (spawnSync(node, ['-v'], { encoding: 'utf8' }).stdout ?? '').slice(1).split('.').map(Number);
  return (major === 24 && minor >= 16) || (major === 26 && minor >= 1) || major > 26;
}

/** OpenClaw needs a newer Node than Planhold does. Without one, its tests fail and say so. */
function openClawCommand() {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'node'));
  const node = [process.env.PLANHOLD_NODE24, process.execPath, ...onPath].find((path) => path && runsOpenClaw(path));
  return node ? [node, join(folderWith(OPENCLAW), 'node_modules/openclaw/openclaw.mjs')] : [];
}

function commandOf(name) {
  const { spec, program } = AGENTS[name];
  const path = join(folderWith(spec), 'node_modules', program);
  return program.endsWith('.js') ? [process.execPath, path] : [path];
}

export const SUBJECTS = [...Object.keys(AGENTS), 'openclaw', 'frameworks'];

/** Installs these subjects, and gives the variables that the suite needs. */
export function agentSettings(subjects) {
  const programs = subjects.filter((name) => name in AGENTS).map((name) => [name, commandOf(name)]);
  return {
    PLANHOLD_AGENT_PROGRAMS: JSON.stringify(Object.fromEntries(programs)),
    ...(subjects.includes('openclaw') && { PLANHOLD_OPENCLAW: JSON.stringify(openClawCommand()) }),
    ...(subjects.includes('frameworks') && { PLANHOLD_FRAMEWORKS: folderWith(...FRAMEWORKS) }),
  };
}
