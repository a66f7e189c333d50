// Runs `serve`: opens the store, builds the server, and passes it the parts that it may not import.

import { hasUndoBegun, undoHere } from '../../agents/checkpoints/undo.ts';
import { PlanholdClient } from '../../client/api.ts';
import type { Depth } from '../../plan/model/schema.ts';
import { serverPlanner } from '../../planner/server-planner.ts';
import { buildApp } from '../../server/app.ts';
import { isLoopback } from '../../server/auth/guard.ts';
import { listen } from '../../server/http/listen.ts';
import { VERSION } from '../../server/http/version.ts';
import type { Extensions } from '../../server/routes/services.ts';
import { newSecret } from '../../store/credentials.ts';
import { printProgress, printResult } from '../io/output.ts';
import { findInventory } from '../io/plan-file.ts';
import { checkpointOptions, forgetCheckpoints } from './checkpoint-folder.ts';
import { connectedAgents } from './connected-agents.ts';
import { lockData } from './data-lock.ts';
import { OLDER_SERVER, type RunningServer, runningServer } from './find-server.ts';
import {
  AGENT_TOKEN_FILE,
  createHomeFile,
  DEFAULT_PORT,
  homePath,
  readHomeFile,
  readServerRecord,
  type ServerRecord,
  writeServerRecord,
} from './home.ts';

import { settingsFromEnvironment } from './server-settings.ts';
import { HOW_TO_SIGN_IN, offerSignIn, offerSignInTo, openSignedIn } from './sign-in.ts';
import { startDemo } from './start-demo.ts';
import { describeLocation, locationOf, openAndMigrate } from './store-location.ts';
import { nodeTransport } from './transport.ts';

export interface ServeOptions {
  port?: number;
  host?: string;
  data?: string;
  database?: string;
  publicUrl?: string;
  minDepth?: Depth;
  open: boolean;
  /** A client started this server, which then reuses the last server's settings. */
  background?: boolean;
}

const STOP_WITHIN_MS = 5000;

function ensureAgentToken(): string {
  createHomeFile(AGENT_TOKEN_FILE, newSecret('agent'));
  const token = readHomeFile(AGENT_TOKEN_FILE);
  if (token) return token;
  throw new Error(`${homePath(AGENT_TOKEN_FILE)} is empty. Delete it, and a new token is made.`);
}

function announce(server: ServerRecord, verb: string): void {
  const { url, data, pid } = server;
  printResult(
    { url, data, pid },
    () => `Planhold ${verb} at ${server.publicUrl ?? url} (data in ${describeLocation(server)})`,
  );
}

export async function runServer(options: ServeOptions): Promise<void> {
  const last = readServerRecord();
  const inherited = options.background ? last : undefined;
  // A background server reuses the last store. A client could otherwise choose one without the team's policy.
  const location = inherited ?? locationOf(options);
  const { data, database } = location;
  const running = await runningServer();
  // Any number of servers may share a database, but a second one on a folder is a mistake.
  const isTaken = running?.data === data && running.database === database;
  if (isTaken && (database === undefined || options.port === undefined)) return joinRunning(running, options);

  const host = options.host ?? inherited?.host ?? '127.0.0.1';
  const publicUrl = options.publicUrl ?? inherited?.publicUrl;
  const token = ensureAgentToken();
  const settings = settingsFromEnvironment({ host, publicUrl }, token);
  const lock = database === undefined ? await lockData(data) : undefined;
  const store = await openAndMigrate(location);
  const stopping = new AbortController();
  let url = '';
  let mcp: Promise<NonNullable<Extensions['answerMcp']>> | undefined;
  // The link signs in as the owner, so it goes only to this machine's own browser.
  const opensOnWait = options.open && !publicUrl && isLoopback(host) && process.env.PLANHOLD_OPEN_ON_WAIT !== '0';
  const openPage = (plan: string): void => {
    openSignedIn(store, url, `/plans/${plan}`).catch((err) => app.log.warn({ err }, 'Could not open the page'));
  };
  const app = await buildApp({
    store,
    host,
    publicUrl,
    minDepth: options.minDepth,
    ...settings,
    openPage: opensOnWait ? openPage : undefined,
    planner: serverPlanner(() => findInventory('.', {})),
    answerMcp: async (...request) => {
      mcp ??= import('../../agents/mcp/server.ts').then(({ mcpOverHttp }) =>
        mcpOverHttp((token) => new PlanholdClient({ url, token, transport: nodeTransport }), VERSION),
      );
      return (await mcp)(...request);
    },
    connectedAgents: isLoopback(host) && !publicUrl ? connectedAgents : undefined,
    undoHere: isLoopback(host) && !publicUrl ? (plan, order) => undoHere(plan, order, checkpointOptions()) : undefined,
    hasUndoBegun: (plan, undo) => hasUndoBegun(plan, undo, checkpointOptions()),
    forgetCheckpoints,
    startDemo: async (story) => {
      const client = new PlanholdClient({ url, token, transport: nodeTransport });
      const { plan, play } = await startDemo(client, story);
      play({ signal: stopping.signal }).catch((err) => {
        if (!stopping.signal.aborted) app.log.error({ err }, 'The sample agent stopped');
      });
      return plan.id;
    },
  });

  // Try the last port first: browser sessions are tied to that address, and waiting agents retry there.
  const usual = last?.data === data ? last.port : DEFAULT_PORT;
  const listening = await listen(app, host, options.port === undefined ? [usual, 0] : [options.port]).catch(
    async (error) => {
      await store.close();
      throw error;
    },
  );
  url = listening.url;
  lock?.describe(url);
  const storeId = (await store.setting('store_id')) ?? '';
  const server = { ...listening, publicUrl, host, data, database, storeId, pid: process.pid };
  const open = options.open && !(options.background && (await store.credentials.hasSessions()));
  writeServerRecord(server);

  const stop = async (): Promise<void> => {
    if (stopping.signal.aborted) process.exit(1);
    stopping.abort();
    // A connection that will not end must not keep the server from stopping.
    setTimeout(() => app.server.closeAllConnections(), STOP_WITHIN_MS).unref();
    await app.close();
    await store.close();
    lock?.release();
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  announce(server, 'is running');
  if (!(await offerSignIn(store, server, { open }))) printProgress(HOW_TO_SIGN_IN);
}

async function joinRunning(running: RunningServer, options: ServeOptions): Promise<void> {
  if (running.isOlder) throw new Error(OLDER_SERVER);
  const { port = running.port, host = running.host, publicUrl = running.publicUrl } = options;
  const differs = port !== running.port || host !== running.host || publicUrl !== running.publicUrl;
  if (differs || options.minDepth) {
    const where = `at ${running.url} (process ${running.pid})`;
    throw new Error(
      `A server already runs on ${describeLocation(running)} ${where}. Stop it to start one with other settings.`,
    );
  }
  announce(running, 'is already running');
  if (!(await offerSignInTo(running, { open: options.open && !options.background }))) printProgress(HOW_TO_SIGN_IN);
}
