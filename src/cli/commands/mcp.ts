import type { Command } from 'commander';
import { connectClient } from '../connect-client.ts';
import { projectName } from '../project.ts';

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
