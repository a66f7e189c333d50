// The `plan_write` tool.

import type { ListedPlan } from '../../plan/api/gate.ts';
import type { Conversation } from '../../plan/model/channel.ts';
import type { GateClient } from './gate-client.ts';
import { PLAN_TOOL, type ToolContext, type ToolResult } from './host.ts';
import { awaitsPerson, fullSummary, joinParts } from './reminders.ts';

const DESCRIPTION = `Makes or updates a plan that the user follows live and can approve, change or pause. Use it for work of three or more steps, and before any sub-agent.
Send the whole list each time, under the same title; another title is another plan, and an empty list cancels one. Mark a step in_progress before you begin it, and completed as soon as it is done. Keep the text of started steps as it is.
Choose depth "deep" for risky or costly work, or when the user wants to approve it first. Mark each step that cannot be undone as irreversible: set it in_progress just before its one call, which then waits for the user's confirmation.
To hand a step to a sub-agent, pass the step's id as the label of sessions_spawn. While a plan is active, do not ask whether to go on.`;

const text = (description: string): object => ({ type: 'string', description });

const PARAMETERS = {
  type: 'object',
  required: ['title', 'items'],
  properties: {
    title: { ...text("The plan's short name, by which it is known."), maxLength: 200 },
    items: {
      type: 'array',
      maxItems: 1000,
      items: {
        type: 'object',
        required: ['content', 'status'],
        properties: {
          id: text('A short id that stays with the step.'),
          content: text('The step, in a line.'),
          status: { type: 'string', enum: ['pending', 'in_progress', 'completed', 'cancelled', 'failed'] },
          activeForm: text('Not needed.'),
          blockedBy: {
            type: 'array',
            items: { anyOf: [{ type: 'string' }, { type: 'integer' }] },
            description:
              'Ids, or positions from 0, of the steps that come first. With none anywhere, steps go in order.',
          },
          irreversible: { type: 'boolean' },
          doneWhen: text('How to tell that the step is done.'),
          evidence: text('With completed: what shows it.'),
          reason: text('With failed: why.'),
          replaces: text('The id of the failed step that this new one stands in for.'),
        },
      },
    },
    message: text('A note on this update. It is the reason of a failed step that gives none.'),
    depth: { type: 'string', enum: ['light', 'standard', 'deep'] },
    doneWhen: text('How to tell that the whole plan is done.'),
  },
};

type Arguments = Omit<ListedPlan, 'conversation'> & { message?: string };

function conversationOf({ deliveryContext: from = {}, ...context }: ToolContext): Conversation | undefined {
  const channel = from.channel || context.messageChannel;
  const chat = from.to || context.nativeChannelId;
  const account = from.accountId || context.agentAccountId;
  if (!channel || !chat) return undefined;
  const thread = from.threadId ? String(from.threadId) : undefined;
  return { channel, chat, thread, account: account === 'default' ? undefined : account || undefined };
}

/** Drops the empty strings and nulls that models put in optional fields. */
function withoutBlanks<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== '' && value !== null)) as Fields;
}

async function write(gate: GateClient, context: ToolContext, { message, ...list }: Arguments): Promise<string> {
  const items = list.items.map((item) => withoutBlanks({ ...item, reason: item.reason || message }));
  const event = { ...withoutBlanks(list), type: 'list', items, conversation: conversationOf(context) } as const;
  const verdict = await gate.ask(context.sessionKey, event, { informs: true });
  if (!verdict.allowed) throw new Error(verdict.reason);
  const [plan] = verdict.plans ?? [];
  if (!plan) throw new Error('The Planhold server is older than this plugin. Ask the user to update it.');
  const { session, worker } = gate.originOf(context.sessionKey);
  gate.memory.of(context.sessionKey ?? session).idleCalls = 0;
  if (awaitsPerson(plan)) gate.memory.waker?.watch({ session, plan: plan.id, seq: plan.seq });
  const announces = plan.steps.some(
    (step) =>
      step.irreversible &&
      step.status === 'pending' &&
      items.some((item) => item.content === step.title && item.status === 'in_progress'),
  );
  return joinParts('\n\n', [
    fullSummary(plan),
    announces &&
      "Your next call that changes anything counts as the irreversible step, and waits for the user's confirmation.",
    !worker && !awaitsPerson(plan) && `Its page: ${plan.url}`,
    verdict.news,
  ]);
}

export function planTool(gate: GateClient, context: ToolContext): object {
  return {
    name: PLAN_TOOL,
    label: 'Plan',
    description: DESCRIPTION,
    parameters: PARAMETERS,
    // Otherwise OpenClaw hides a plugin's tool behind its tool search.
    catalogMode: 'direct-only',
    execute: async (_call: string, input: Arguments): Promise<ToolResult> => ({
      content: [{ type: 'text', text: await write(gate, context, input) }],
      details: {},
    }),
  };
}
