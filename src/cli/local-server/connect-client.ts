import { PlanholdClient } from '../../client/api.ts';
import type { ConnectionOptions, Endpoint } from '../../client/connection.ts';
import { Problem } from '../../plan/model/problem.ts';
import { printProgress } from '../io/output.ts';
import { OLDER_SERVER, type RunningServer, runningServer } from './find-server.ts';
import { AGENT_TOKEN_FILE, readHomeFile, readServerRecord } from './home.ts';
import { nodeTransport } from './transport.ts';

/** Long enough for a restart, short enough for a script to hear soon that the server is gone. */
const RETRY_MS = 4000;

function localEndpoint(url: string): Endpoint {
  return { url, token: process.env.PLANHOLD_TOKEN || readHomeFile(AGENT_TOKEN_FILE) };
}

function namedEndpoint(url: string): Endpoint {
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
    throw new Problem('invalid_request', `PLANHOLD_URL must be an http or https address, and is "${url}".`);
  }
  // Send the local agent token only to the local server.
  const isLocal = new URL(url.replace('//localhost:', '//127.0.0.1:')).origin === readServerRecord()?.url;
  return isLocal ? localEndpoint(url) : { url, token: process.env.PLANHOLD_TOKEN };
}

export async function localServer(): Promise<RunningServer> {
  return (await runningServer()) ?? (await import('./auto-start.ts')).startLocalServer();
}

/** A client of the server that PLANHOLD_URL names, else of the local one, which is started if need be. */
export async function connectClient({
  refusesOlder,
  ...overrides
}: Partial<ConnectionOptions> & { refusesOlder?: boolean } = {}): Promise<PlanholdClient> {
  const named = process.env.PLANHOLD_URL;
  if (process.env.CODEX_SANDBOX_NETWORK_DISABLED === '1') {
    throw new Problem(
      'unavailable',
      "Codex's sandbox blocks the network, loopback too, so no command reaches the Planhold server. Use the planhold MCP tools, which run outside it.",
    );
  }
  const local = named ? undefined : await localServer();
  if (local?.isOlder && refusesOlder) throw new Error(OLDER_SERVER);
  if (local?.isOlder) printProgress(OLDER_SERVER);
  return new PlanholdClient({
    ...(local ? localEndpoint(local.url) : namedEndpoint(named ?? '')),
    transport: nodeTransport,
    retryMs: RETRY_MS,
    // A retry looks for the server again, but does not start one: someone may have stopped it on purpose.
    relocate: async () => {
      const record = named ? undefined : await runningServer();
      return record && localEndpoint(record.url);
    },
    onUnreachable: () => printProgress('The server is not answering. Trying again…'),
    onReconnected: () => printProgress('The server is back.'),
    ...overrides,
  });
}
