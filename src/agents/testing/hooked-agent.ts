// An agent that is only its hook's payloads, against a real server.

import { expect } from 'vitest';
import { temporaryFolder } from '../../server/testing/test-server.ts';
import { runHook } from '../run-hook.ts';

/** One machine for each server, so that conversations of one test know of each other. */
const memoryFolders = new WeakMap<object, string>();

export function hookOf(agent, client, settings = {}) {
  if (!memoryFolders.has(client)) memoryFolders.set(client, temporaryFolder());
  const memoryFolder = memoryFolders.get(client)!;
  return async (payload, seconds = 0) => {
    const options = { connect: async () => client, env: {}, memoryFolder, sendsCode: true, seconds, ...settings };
    const reply = await runHook(agent, typeof payload === 'string' ? payload : JSON.stringify(payload), options);
    return reply ? JSON.parse(reply) : undefined;
  };
}

/** Claude Code, by the payloads of its hooks reference. Each call gives the refusal's reason, or "allowed". */
export function claudeSession(client, session_id = 'one', more = {}, settings = {}) {
  const hook = hookOf('claude', client, settings);
  const send = async (hook_event_name, details, wait?) =>
    (await hook({ session_id, cwd: '/shop', hook_event_name, ...more, ...details }, wait))?.hookSpecificOutput;
  const use = async (tool_name, tool_input, wait?) =>
    (await send('PreToolUse', { tool_name, tool_input }, wait))?.permissionDecisionReason ?? 'allowed';
  const after = async (tool_name, tool_input = {}, tool_response = {}) =>
    (await send('PostToolUse', { tool_name, tool_input, tool_response }))?.additionalContext;
  return {
    send,
    use,
    after,
    bash: (command, wait?) => use('Bash', { command }, wait),
    prompt: (prompt = 'go on') => send('UserPromptSubmit', { prompt }),
    todos: (statuses) =>
      use('TodoWrite', { todos: Object.entries(statuses).map(([content, status]) => ({ content, status })) }),
    async submit(file) {
      const { id, url } = await client.submit(file);
      await after('mcp__planhold__submit_plan', {}, [{ type: 'text', text: `The reviewer's page: ${url}` }]);
      return id;
    },
  };
}

/** The first thing that waits for a person, once there is one. */
export async function firstAsk(reviewer) {
  const waiting = async () => (await reviewer.list({ section: 'waiting' })).plans;
  await expect.poll(waiting, { timeout: 20_000 }).not.toEqual([]);
  const [plan] = await waiting();
  return { ...plan.asks[0], plan: plan.id };
}

export async function confirmStep(reviewer, plan, id, decision = 'confirm', comment?) {
  const { fingerprint } = (await reviewer.plan(plan)).steps.find((step) => step.id === id);
  return reviewer.confirm(plan, id, { fingerprint, decision, comment });
}
