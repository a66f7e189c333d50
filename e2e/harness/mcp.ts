import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { type Planhold, ROOT } from './planhold.ts';

/** The official client. `call` gives a tool's text, with "ERROR " before a refusal. */
export async function connectMcp(planhold: Planhold, transport: string, revision: string, token = planhold.agentToken) {
  const mode = revision < '2026' ? 'legacy' : { pin: revision };
  const client = new Client({ name: 'test client', version: '1' }, { versionNegotiation: { mode } });
  const env = { PLANHOLD_URL: planhold.url, PLANHOLD_TOKEN: token, PLANHOLD_HOME: planhold.home };
  await client.connect(
    transport === 'stdio'
      ? new StdioClientTransport({
          command: process.execPath,
          args: [join(ROOT, 'dist/cli/main.js'), 'mcp'],
          env,
          stderr: 'ignore',
        })
      : new StreamableHTTPClientTransport(new URL(`${planhold.url}/api/v1/mcp`), {
          requestInit: { headers: { authorization: `Bearer ${token}` } },
        }),
  );
  const call = async (name: string, input: Record<string, unknown>): Promise<string> => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return `${isError ? 'ERROR ' : ''}${(content[0] as { text: string }).text}`;
  };
  return { client, call };
}
