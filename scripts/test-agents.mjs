// npm run test:agents -- [AGENT…] [Playwright's options]
import { AGENT_SUITE, AGENTS, agentSettings } from './real-agents.mjs';
import { build, install, runTool } from './setup.mjs';

const args = process.argv.slice(2);
const named = args.filter((arg) => Object.hasOwn(AGENTS, arg));
install();
build();
const env = { ...process.env, ...agentSettings(named.length > 0 ? named : Object.keys(AGENTS)) };
const options = args.filter((arg) => !named.includes(arg));
process.exitCode = runTool('playwright', [...AGENT_SUITE, '--reporter=list', ...options], { stdio: 'inherit', env })
  ? 0
  : 1;
