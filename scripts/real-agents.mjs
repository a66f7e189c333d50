// Other vendors' agents at pinned versions. They are large, so they are installed apart from the project, when needed.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { npm } from './setup.mjs';

const PLATFORM = `${process.platform}-${process.arch}`;

/** `program` is found under node_modules. Install scripts stay off, so native programs are named directly. */
export const AGENTS = {
  gemini: { spec: '@google/gemini-cli@0.72.0', program: '@google/gemini-cli/bundle/gemini.js' },
  codex: { spec: '@openai/codex@0.177.3', program: '@openai/codex/bin/codex.js' },
  opencode: { spec: 'opencode-ai@1.19.5', program: `opencode-${PLATFORM}/bin/opencode` },
  claude: { spec: '@anthropic-ai/claude-code@2.1.358', program: `@anthropic-ai/claude-code-${PLATFORM}/claude` },
};

export const AGENT_SUITE = ['test', '--config', 'e2e/agents/playwright.config.ts'];

function install(name) {
  const { spec, program } = AGENTS[name];
  const folder = join(process.env.PLANHOLD_AGENTS_DIR ?? join(tmpdir(), 'planhold-agents'), spec.replace('/', '+'));
  const stamp = join(folder, 'installed');
  if (!existsSync(stamp)) {
    console.error(`Installing ${spec} in ${folder}…`);
    mkdirSync(folder, { recursive: true });
    if (npm(['install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error', spec]))
      writeFileSync(stamp, '');
  }
  const path = join(folder, 'node_modules', program);
  return program.endsWith('.js') ? [process.execPath, path] : [path];
}

/** Installs these agents, and gives the variables that the suite needs. One that fails to install fails its tests. */
export function agentSettings(names) {
  return { PLANHOLD_AGENT_PROGRAMS: JSON.stringify(Object.fromEntries(names.map((name) => [name, install(name)]))) };
}
