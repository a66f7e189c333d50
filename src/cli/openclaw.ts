// Entry point of the OpenClaw plugin, which the build bundles as openclaw.cjs.

import type { Connect } from '../agents/openclaw/gate-client.ts';
import type { Host } from '../agents/openclaw/host.ts';
import { register as registerPlugin } from '../agents/openclaw/plugin.ts';
import { PlanholdClient } from '../client/api.ts';
import { connectClient } from './local-server/connect-client.ts';
import { runningServer } from './local-server/find-server.ts';
import { nodeTransport } from './local-server/transport.ts';

const RETRY_MS = 4000;

const connect: Connect = async ({ url, token = process.env.PLANHOLD_TOKEN }, mayStart) => {
  const retryMs = mayStart ? RETRY_MS : 0;
  if (url) return new PlanholdClient({ url, token, retryMs, transport: nodeTransport });
  if (!mayStart && !process.env.PLANHOLD_URL && !(await runningServer())) throw new Error('no server is running.');
  return connectClient({ retryMs, onUnreachable: undefined, onReconnected: undefined });
};

export function register(host: Host): void {
  registerPlugin(host, connect);
}
