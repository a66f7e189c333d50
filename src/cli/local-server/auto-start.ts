// Starts a server in the background for a client that found none. A lock file lets only one client do so.
import { closeSync, openSync, rmSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { printProgress } from '../io/output.ts';
import { runningServer } from './find-server.ts';
import { createHomeFile, homePath, readHomeFile, type ServerRecord } from './home.ts';
import { mainScript } from './main-script.ts';

const LOCK = 'start.lock';
const LOG = 'server.log';
const START_WITHIN_MS = 60_000;
const POLL_MS = 100;

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function clearStaleLock(): void {
  const holder = readHomeFile(LOCK);
  const taken = statSync(homePath(LOCK), { throwIfNoEntry: false })?.mtimeMs;
  if (holder === undefined || taken === undefined) return;
  if (isAlive(Number(holder)) && Date.now() - taken < START_WITHIN_MS) return;
  if (readHomeFile(LOCK) === holder) rmSync(homePath(LOCK), { force: true });
}

/** The caller may be an agent, so drop the variables that grant a reviewer's rights or choose the browser. */
function serverEnvironment(): NodeJS.ProcessEnv {
  const {
    PLANHOLD_REVIEWER_TOKEN: _reviewer,
    PLANHOLD_ADMIN_TOKEN: _admin,
    PLANHOLD_OIDC_ISSUER: _issuer,
    BROWSER: _browser,
    ...environment
  } = process.env;
  return { ...environment, PLANHOLD_HOME: homePath('') };
}

async function spawnServer(deadline: number): Promise<ServerRecord> {
  // Loaded here, as every run of the bundled hook would otherwise pay for it.
  const { spawn } = await import('node:child_process');
  const log = openSync(homePath(LOG), 'a', 0o600);
  const options = { cwd: homePath(''), env: serverEnvironment(), detached: true, windowsHide: true };
  const child = spawn(process.execPath, [mainScript(), 'serve', '--background'], {
    ...options,
    stdio: ['ignore', log, log],
  });
  closeSync(log);
  child.unref();
  while (Date.now() < deadline) {
    const ended = child.exitCode !== null || child.signalCode !== null;
    const record = await runningServer();
    if (record) {
      printProgress(`Started a Planhold server at ${record.url} (process ${record.pid}). To sign in: planhold login`);
      return record;
    }
    if (ended) break;
    await sleep(POLL_MS);
  }
  throw new Error(`The server did not start: ${readHomeFile(LOG)?.split('\n').at(-1)} (see ${homePath(LOG)})`);
}

export async function startLocalServer(): Promise<ServerRecord> {
  const deadline = Date.now() + START_WITHIN_MS;
  while (!createHomeFile(LOCK, String(process.pid))) {
    if (Date.now() > deadline) throw new Error(`Another command is starting the server. See ${homePath(LOG)}.`);
    await sleep(POLL_MS);
    const record = await runningServer();
    if (record) return record;
    clearStaleLock();
  }
  try {
    return (await runningServer()) ?? (await spawnServer(deadline));
  } finally {
    rmSync(homePath(LOCK), { force: true });
  }
}
