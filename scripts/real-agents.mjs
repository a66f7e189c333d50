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

function folderFor(specs) {
  const root = process.env.PLANHOLD_AGENTS_DIR ?? join(tmpdir(), 'planhold-agents');
  return join(root, specs.join('+').replaceAll('/', '+'));
}

const stampIn = (folder) => join(folder, 'installed');

/** One line for each of these agents that is not installed yet: its package, and where it will go. */
export function pendingAgentInstalls(names) {
  const specs = names.map((name) => AGENTS[name].spec).filter((spec) => !existsSync(stampIn(folderFor([spec]))));
  return specs.map((spec) => `${spec} from npm, in ${folderFor([spec])} (PLANHOLD_AGENTS_DIR names another place)`);
}

/** Installs these packages once, and returns their folder. If that fails, their tests fail. */
function ensureInstalled(...specs) {
  const folder = folderFor(specs);
  if (existsSync(stampIn(folder))) return folder;
  console.error(`Installing ${specs.join(', ')} in ${folder}…`);
  mkdirSync(folder, { recursive: true });
  const quiet = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  if (npm(['install', '--prefix', folder, ...quiet, ...specs])) writeFileSync(stampIn(folder), '');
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
  return node ? [node, join(ensureInstalled(OPENCLAW), 'node_modules/openclaw/openclaw.mjs')] : [];
}

function commandOf(name) {
  const { spec, program } = AGENTS[name];
  const path = join(ensureInstalled(spec), 'node_modules', program);
  return program.endsWith('.js') ? [process.execPath, path] : [path];
}

export const SUBJECTS = [...Object.keys(AGENTS), 'openclaw', 'frameworks'];

/** Installs these subjects, and returns the environment variables that the suite needs. */
export function agentSettings(subjects) {
  const programs = subjects.filter((name) => name in AGENTS).map((name) => [name, commandOf(name)]);
  return {
    PLANHOLD_AGENT_PROGRAMS: JSON.stringify(Object.fromEntries(programs)),
    ...(subjects.includes('openclaw') && { PLANHOLD_OPENCLAW: JSON.stringify(openClawCommand()) }),
    ...(subjects.includes('frameworks') && { PLANHOLD_FRAMEWORKS: ensureInstalled(...FRAMEWORKS) }),
  };
}
