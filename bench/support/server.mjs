// The built server, or a baseline, in a process of its own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { nodeTransport } from '../../dist/cli/local-server/transport.js';
import { PlanholdClient } from '../../dist/client/index.js';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
export const TOKENS = { agent: 'bench-agent', reviewer: 'bench-reviewer' };

/** Runs a program that prints one line of JSON with its `url`. */
export async function startProgram(args, home = mkdtempSync(join(tmpdir(), 'planhold-bench-'))) {
  const env = {
    ...process.env,
    PLANHOLD_HOME: home,
    PLANHOLD_WRITES_A_MINUTE: '100000000',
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

export function startPlanhold(home, ...flags) {
  return startProgram([MAIN, 'serve', '--port', '0', '--no-open', '--json', ...flags], home);
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values) => percentile(values, 0.5);

/** The median time of each task, in ms. They take turns, so that a busy moment hits all alike. */
export async function timeInTurns(tasks, rounds) {
  const times = tasks.map(() => []);
  for (let round = 0; round < rounds; round += 1) {
    for (const [at, task] of tasks.entries()) {
      const began = performance.now();
      await task(round);
      times[at].push(performance.now() - began);
    }
  }
  return times.map(median);
}

/** Resident memory and CPU time, as `ps` and /proc give them. */
export function usageOf(pid) {
  const megabytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;
  const schedule = `/proc/${pid}/schedstat`;
  return { megabytes, cpuMs: existsSync(schedule) ? Number(readFileSync(schedule, 'utf8').split(' ')[0]) / 1e6 : NaN };
}

export function report(what, ours, baseline, goal) {
  const shown = (value) => (value === undefined ? '' : value.toLocaleString('en', { maximumSignificantDigits: 3 }));
  const ratio = baseline === undefined ? '' : `${(ours / baseline).toFixed(2)}×`;
  console.log(`| ${what} | ${shown(ours)} | ${shown(baseline)} | ${ratio} | ${goal} |`);
}
