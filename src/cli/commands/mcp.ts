import type { Command } from 'commander';
import { projectName } from '../../agents/hook/project.ts';
import { connectClient } from '../local-server/connect-client.ts';

export function define(command: Command): void {
  command.description("serve Planhold's tools to an MCP client, on stdio").action(async () => {
    const [{ serveStdio }, { planholdMcp }, { VERSION }] = await Promise.all([
      import('@modelcontextprotocol/server/stdio'),
      import('../../agents/mcp/server.ts'),
      import('../../server/http/version.ts'),
    ]);
    const caller = crypto.randomUUID();
    serveStdio(() => planholdMcp({ connect: connectClient, version: VERSION, project: projectName(), caller }));
  });
}
