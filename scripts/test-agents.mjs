// npm run test:agents -- [AGENT… | frameworks] [Playwright's options]
import { AGENT_SUITE, agentSettings, SUBJECTS } from './real-agents.mjs';
import { build, install, runTool } from './setup.mjs';

const args = process.argv.slice(2);
const named = args.filter((arg) => SUBJECTS.includes(arg));
install();
build();
const env = { ...process.env, ...agentSettings(named.length > 0 ? named : SUBJECTS) };
const options = args.filter((arg) => !named.includes(arg));
process.exitCode = runTool('playwright', [...AGENT_SUITE, '--reporter=list', ...options], { stdio: 'inherit', env })
  ? 0
  : 1;
