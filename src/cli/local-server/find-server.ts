import { GATE_VERSION } from '../../plan/api/gate.ts';
import { readServerRecord, type ServerRecord } from './home.ts';
import { nodeTransport } from './transport.ts';

const HEALTH_TIMEOUT_MS = 10_000;

export const OLDER_SERVER =
  'The local server is from an older Planhold. Run "planhold serve --stop"; the next command or call starts a new one.';

export type RunningServer = ServerRecord & { isOlder?: boolean };

/** The recorded server, if it answers with the recorded store id. So another program on that port gets no token. */
export async function runningServer(): Promise<RunningServer | undefined> {
  const record = readServerRecord();
  if (!record) return undefined;
  try {
    const request = { method: 'GET', headers: {}, timeoutMs: HEALTH_TIMEOUT_MS };
    const { text } = await nodeTransport(`${record.url}/api/v1/health`, request);
    const { storeId, gateVersion = 1 } = JSON.parse(text);
    return storeId === record.storeId ? { ...record, isOlder: gateVersion < GATE_VERSION } : undefined;
  } catch {
    return undefined;
  }
}
