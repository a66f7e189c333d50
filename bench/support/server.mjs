// The built server, or a baseline, in a process of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { nodeTransport } from '../../dist/cli/transport.js';
import { PlanholdClient } from '../../dist/client/index.js';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
export const TOKENS = { agent: 'bench-agent', reviewer: 'bench-reviewer' };

/** Runs a program that prints one line of JSON with its `url`. */
export async function startProgram(args, home = mkdtempSync(join(tmpdir(), 'planhold-bench-'))) {
  const env = {
    ...process.env,
    PLANHOLD_HOME: home,
    PLANHOLD_AGENT_TOKEN: TOKENS.agent,
    PLANHOLD_REVIEWER_TOKEN: TOKENS.reviewer,
  };
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const { url } = JSON.parse((await once(child.stdout, 'data'))[0]);
  const stop = async ({ keepHome } = {}) => {
    child.kill('SIGKILL');
    await once(child, 'exit');
    if (!keepHome) rmSync(home, { recursive: true, force: true });
  };
  const client = (token) => new PlanholdClient({ url, token, transport: nodeTransport });
  return { url, home, pid: child.pid, stop, agent: client(TOKENS.agent), reviewer: client(TOKENS.reviewer) };
}

export function startPlanhold(home) {
  return startProgram([MAIN, 'serve', '--port', '0', '--no-open', '--json'], home);
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}
