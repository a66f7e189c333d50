// The plugin against a real server, in a host that is only OpenClaw's documented calls.
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../../../server/testing/test-server.ts';
import { PluginMemory } from '../memory.ts';
import { register } from '../plugin.ts';

export function gatewayOf(client, { stateDir = temporaryFolder(), config = {}, parents = {} }: any = {}) {
  const hooks: any = {};
  const wakes: any[] = [];
  let tool;
  let service;
  const host: any = {
    pluginConfig: { waitSeconds: 0, ...config },
    on: (name, handler) => Object.assign(hooks, { [name]: handler }),
    registerTool: (factory) => (tool = factory),
    registerService: (given) => (service = given),
    runtime: {
      agent: {
        resolveAgentDir: (_config, id) => join(stateDir, 'agents', id, 'agent'),
        session: { getSessionEntry: ({ sessionKey }) => ({ spawnedBy: parents[sessionKey] }) },
      },
      subagent: { run: async (turn) => wakes.push(turn) },
    },
  };
  register(host, async () => client, new PluginMemory());
  service.start({ stateDir });
  onTestFinished(service.stop);

  const session = (name = 'main', more = {}) => {
    const context = { agentId: 'main', sessionKey: `agent:main:${name}`, sessionId: name, ...more };
    const use = async (toolName, params = {}) =>
      (await hooks.before_tool_call({ toolName, params }, context))?.blockReason ?? 'allowed';
    return {
      use,
      exec: (command) => use('exec', { command }),
      /** Each step is its text with its status, or with all its fields. */
      async write(title, steps, fields = {}) {
        const items = Object.entries<any>(steps).map(([content, step], at) => ({
          id: `t${at + 1}`,
          content,
          ...(typeof step === 'string' ? { status: step } : step),
        }));
        return (await tool(context).execute('call', { title, items, ...fields })).content[0].text;
      },
      prompt: async (prompt = 'go on', turn = {}) =>
        (await hooks.before_prompt_build({ prompt }, { ...context, trigger: 'user', ...turn })).prependContext,
      isKeptBack: async (content) => (await hooks.message_sending({ content }, context))?.cancel === true,
      compact: () => hooks.after_compaction({}, context),
      async spawn(id, label?) {
        const childSessionKey = `agent:main:subagent:${id}`;
        const from = { requesterSessionKey: context.sessionKey };
        await hooks.subagent_spawned({ childSessionKey, label }, from);
        const end = (outcome, error?) =>
          hooks.subagent_ended({ targetSessionKey: childSessionKey, outcome, error }, from);
        return { ...session(`subagent:${id}`), end };
      },
    };
  };
  return { session, wakes, stateDir, stop: service.stop };
}
