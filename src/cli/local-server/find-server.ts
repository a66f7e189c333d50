import { readServerRecord, type ServerRecord } from './home.ts';
import { nodeTransport } from './transport.ts';

const HEALTH_TIMEOUT_MS = 10_000;

/** The recorded server, if it answers with the recorded store id. So another program on that port gets no token. */
export async function runningServer(): Promise<ServerRecord | undefined> {
  const record = readServerRecord();
  if (!record) return undefined;
  try {
    const request = { method: 'GET', headers: {}, timeoutMs: HEALTH_TIMEOUT_MS };
    const { text } = await nodeTransport(`${record.url}/api/v1/health`, request);
    return JSON.parse(text).storeId === record.storeId ? record : undefined;
  } catch {
    return undefined;
  }
}
