/**
 * OpenCode allows every tool if a plugin fails to load, so this one imports nothing from Planhold. It runs the hook for
 * each call, and throws unless the hook allows it.
 */
export function openCodePlugin(command: readonly string[]): string {
  return `// Written by "planhold connect opencode". Remove it with --undo.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';

const [PROGRAM, ...ARGS] = ${JSON.stringify(command)};

export const Planhold = async ({ client, directory }) => {
  const roots = new Map();
  const planFiles = new Map();
  const lastTexts = new Map();
  const answers = new Map();

  // A sub-agent is held by the plan of the session that started it.
  async function rootOf(id) {
    if (roots.has(id)) return roots.get(id);
    const { data } = await client.session.get({ path: { id } });
    roots.set(id, data.parentID ? await rootOf(data.parentID) : id);
    return roots.get(id);
  }

  async function ask(event, session, details) {
    try {
      const root = await rootOf(session);
      const origin = { session_id: root, agent_id: root === session ? undefined : session, cwd: directory };
      const hook = spawn(existsSync(PROGRAM) ? PROGRAM : 'node', ARGS, { stdio: ['pipe', 'pipe', 'ignore'] });
      let reply = '';
      hook.stdout.setEncoding('utf8').on('data', (text) => (reply += text));
      hook.stdin.on('error', () => {}).end(JSON.stringify({ hook_event_name: event, ...origin, ...details }));
      await new Promise((done, fail) => hook.on('close', done).on('error', fail));
      return JSON.parse(reply);
    } catch (error) {
      return { allowed: false, reason: \`Planhold's hook failed, so this is refused (\${error.message}). Ask the user to run "planhold doctor".\` };
    }
  }

  const newsIn = (verdict) => (verdict.allowed ? verdict.news : verdict.reason);

  function endTurn(session) {
    const turn = [...answers.values()].filter(({ sessionID }) => sessionID === session);
    const sum = (count) => turn.reduce((total, { tokens }) => total + (count(tokens) || 0), 0);
    const usage = turn[0] && { model: turn[0].modelID, inputTokens: sum(({ input, cache }) => input + cache.read + cache.write), outputTokens: sum(({ output }) => output) };
    const message = lastTexts.get(session);
    for (const { id } of turn) answers.delete(id);
    lastTexts.delete(session);
    return ask('idle', session, { message, usage });
  }

  return {
    event: async ({ event: { type, properties } }) => {
      if (type === 'message.updated' && properties.info.tokens) answers.set(properties.info.id, properties.info);
      if (type === 'session.idle') await endTurn(properties.sessionID);
    },
    'experimental.text.complete': async ({ sessionID }, { text }) => void lastTexts.set(sessionID, text),
    tool: {
      submit_plan: {
        description: 'Puts your finished plan to the reviewer, and waits for the decision. Use it to end plan mode.',
        args: { plan: { type: 'string', description: 'The whole plan, in Markdown.' } },
        async execute(_args, { agent, sessionID }) {
          // The plan agent may not edit. OpenCode leaves it when the newest user message names another agent.
          const parts = [{ type: 'text', synthetic: true, text: 'The plan is approved, and you can now edit files. Carry it out.' }];
          if (agent === 'plan') await client.session.prompt({ path: { id: sessionID }, body: { agent: 'build', noReply: true, parts } });
          return 'The plan is approved.';
        },
      },
    },
    'chat.message': async ({ sessionID }, { parts }) => {
      const said = parts.findLast((part) => part.type === 'text' && !part.synthetic);
      const news = said && newsIn(await ask('prompt', sessionID, { prompt: said.text }));
      if (news) said.text += \`\\n\\n\${news}\`;
    },
    'tool.execute.before': async ({ tool, sessionID, callID }, { args }) => {
      if (tool !== 'read' && /plans[\\\\/][^\\\\/]+\\.md$/.test(args?.filePath ?? '')) planFiles.set(sessionID, resolve(directory, args.filePath));
      const file = tool === 'plan_exit' && planFiles.get(sessionID);
      const verdict = await ask('before', sessionID, { tool_name: tool, tool_use_id: callID, tool_input: file ? { plan: readFileSync(file, 'utf8') } : args });
      if (verdict.allowed !== true) throw new Error(verdict.reason);
    },
    'tool.execute.after': async ({ tool, sessionID, callID, args }, result) => {
      const news = newsIn(await ask('after', sessionID, { tool_name: tool, tool_use_id: callID, exit_code: result?.metadata?.exit, tool_input: args, tool_response: result?.output ?? result?.content }));
      if (news && result?.content) result.content.push({ type: 'text', text: news });
      else if (news && result) result.output += \`\\n\\n\${news}\`;
    },
  };
};
`;
}
