import { setTimeout as sleep } from 'node:timers/promises';
import { printResult } from '../io/output.ts';
import { isAlive } from './auto-start.ts';
import { runningServer } from './find-server.ts';

const STOP_WITHIN_MS = 15_000;

/** Signals the recorded process only if the recorded server still answers, since process ids are used again. */
export async function stopServer(): Promise<void> {
  const server = await runningServer();
  if (!server) return printResult({ stopped: false }, () => 'No local server is running.');
  const { pid, url } = server;
  process.kill(pid, 'SIGTERM');
  const deadline = Date.now() + STOP_WITHIN_MS;
  while (isAlive(pid) && Date.now() < deadline) await sleep(50);
  // A process that has ended counts as alive until its parent has noticed.
  if (await runningServer()) throw new Error(`The server at ${url} (process ${pid}) has not stopped.`);
  printResult({ stopped: true, url, pid }, () => `Stopped the server at ${url} (process ${pid}).`);
}
