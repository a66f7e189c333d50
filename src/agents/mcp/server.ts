// Planhold's MCP tools. They cover only an agent's calls: no tool approves, confirms or resumes.
import { type CallToolResult, createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { PlanholdClient } from '../../client/api.ts';
import { PlanholdError } from '../../client/errors.ts';
import { waitForNext, waitToStart } from '../../client/waiting.ts';
import { writePlan } from '../../formats/index.ts';
import { HOLD_CODES } from '../../plan/model/problem.ts';
import { depthSchema, type Next } from '../../plan/model/schema.ts';
import { sha256Hex } from '../../plan/text/hash.ts';

export interface McpOptions {
  connect: () => PlanholdClient | Promise<PlanholdClient>;
  version: string;
  project?: string;
  /** Part of the default plan key, so that two callers who submit the same text get separate plans. */
  caller?: string;
}

/** In seconds. Several MCP clients time a call out after 60. */
const MAX_WAIT = 45;

const INSTRUCTIONS = `Planhold shows your plan to a person and holds your work until they allow it.
For work with several dependent steps, or anything that cannot be undone: submit_plan, then wait_for_reviewer while it is held.
Around each step: start_step, do the work only if it says "Started", then complete_step or fail_step.
"Not yet" is never permission. After three of them, give the user the plan's address and end your turn.`;

const plan_id = z.string().describe('The id that submit_plan gave.');
const step = z.string().describe('The step\'s id, such as "3" or "3b".');
const attempt = z.int().optional().describe('The attempt that start_step gave.');
const seconds = z.number().min(0).optional().describe(`How long to wait: ${MAX_WAIT} at most, and by default.`);
const planText = z
  .string()
  .describe(
    'The plan in Markdown: a title, a goal, and numbered steps with "Depends on:" lines. Mark a step that cannot be undone with "Risk: irreversible".',
  );

const READS = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
const RECORDS = { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false };

const capped = (asked = MAX_WAIT): number => Math.min(asked, MAX_WAIT);

function textResult(text: string, isError = false): CallToolResult {
  return { content: [{ type: 'text', text }], isError };
}

/** Describes the plan's state. It includes the plan's text if a reviewer edited it, or if `whole` is set. */
async function describeState(client: PlanholdClient, id: string, next: Next, whole = false): Promise<string> {
  const isEdited = next.message.includes('The reviewer edited the plan');
  const text = (whole || isEdited) && writePlan(await client.plan(id, { at: next.seq }), 'markdown');
  const plan = text ? `The plan as it now stands:\n\n${text}\n\n` : '';
  return `${next.message}\n\n${plan}Status: ${next.status}. Next: ${next.action}.`;
}

export function planholdMcp({ connect, version, project, caller = '' }: McpOptions): McpServer {
  const server = new McpServer({ name: 'planhold', version }, { instructions: INSTRUCTIONS });
  const tool = <Shape extends z.ZodRawShape>(
    name: string,
    { shape, ...about }: { title: string; description: string; annotations: typeof READS; shape: Shape },
    act: (client: PlanholdClient, input: z.infer<z.ZodObject<Shape>>, signal: AbortSignal) => Promise<string>,
  ): void => {
    const inputSchema: z.ZodObject = z.object(shape);
    server.registerTool(name, { ...about, inputSchema }, async (input, context) => {
      try {
        return textResult(await act(await connect(), input as z.infer<z.ZodObject<Shape>>, context.mcpReq.signal));
      } catch (error) {
        const code = error instanceof PlanholdError ? ` [${error.code}]` : '';
        return textResult(`${(error as Error).message}${code} Do not go ahead.`, true);
      }
    });
  };
  const now = async (client: PlanholdClient, id: string): Promise<string> =>
    describeState(client, id, await client.next(id));

  tool(
    'submit_plan',
    {
      title: 'Submit a plan',
      description:
        'Shows a plan to the reviewer, and returns at once with its id. A deep plan is held until it is approved.',
      annotations: { ...RECORDS, idempotentHint: true },
      shape: {
        plan: planText,
        depth: depthSchema.optional().describe('"deep" for anything costly to get wrong.'),
        key: z.string().optional().describe('Your own name for the plan. A new text under it is a revision.'),
      },
    },
    async (client, { plan, depth, key = `mcp:${sha256Hex(caller + plan).slice(0, 24)}` }) => {
      const agent = server.server.getClientVersion()?.name;
      const { id, url } = await client.submit(plan, { depth, key, project, agent });
      return `Submitted, with plan_id ${id}. The reviewer's page: ${url}\n\n${await now(client, id)}`;
    },
  );
  tool(
    'revise_plan',
    {
      title: 'Revise the plan',
      description: 'Sends the whole plan again or, under the heading "Steps (updated)", only the steps that change.',
      annotations: RECORDS,
      shape: { plan_id, plan: planText, base: z.int().optional().describe('The revision that you last read.') },
    },
    async (client, { plan_id, plan, base }) => now(client, (await client.revise(plan_id, plan, { base })).id),
  );
  tool(
    'wait_for_reviewer',
    {
      title: 'Wait for the reviewer',
      description: `Waits up to ${MAX_WAIT} seconds for a hold on the plan to lift. Gives the decision, or "Not yet".`,
      annotations: READS,
      shape: { plan_id, seconds },
    },
    async (client, { plan_id, seconds }, signal) => {
      const next = await waitForNext(client, plan_id, { seconds: capped(seconds), until: 'released', signal });
      const isHeld = next.action === 'wait' && next.status !== 'active';
      return `${isHeld ? 'Not yet. Start nothing, and call wait_for_reviewer again.\n\n' : ''}${await describeState(client, plan_id, next)}`;
    },
  );
  tool(
    'where_am_i',
    {
      title: 'Where am I',
      description:
        'The plan, its progress, what the reviewer said, and what to do now. With no plan_id, lists the unfinished plans.',
      annotations: READS,
      shape: { plan_id: plan_id.optional() },
    },
    async (client, { plan_id }) => {
      if (plan_id) return describeState(client, plan_id, await client.next(plan_id), true);
      const pages = await Promise.all(
        (['waiting', 'running'] as const).map((section) => client.list({ section, project, limit: 10 })),
      );
      const lines = pages.flatMap(({ plans }) =>
        plans.map(({ id, title, status, agent }) => `- ${id}: ${title} (${status}, by ${agent})`),
      );
      return lines.length > 0 ? `Unfinished plans:\n${lines.join('\n')}` : 'There is no unfinished plan.';
    },
  );
  tool(
    'start_step',
    {
      title: 'Start a step',
      description:
        'Asks to start a step, and waits if it is held. Do the work only if the answer begins with "Started".',
      annotations: RECORDS,
      shape: {
        plan_id,
        step,
        action: z
          .string()
          .optional()
          .describe('For an irreversible step: the exact command, which the reviewer confirms.'),
        since: z.int().optional().describe('When you go on waiting: the number that "Not yet" gave.'),
        seconds,
      },
    },
    async (client, { plan_id, step, action, since, seconds }, signal) => {
      try {
        const started = await waitToStart(client, plan_id, step, { action, since, seconds: capped(seconds), signal });
        const exactly = started.irreversible && started.action ? ` Run exactly this, once: ${started.action}` : '';
        return `Started step ${started.id}, attempt ${started.attempt}.${exactly}\n\n${started.brief}\n\n${await now(client, plan_id)}`;
      } catch (error) {
        if (!(error instanceof PlanholdError) || !HOLD_CODES.has(error.code)) throw error;
        return `Not yet. ${error.message} To go on waiting, call start_step again with since: ${since ?? error.problem.seq}.`;
      }
    },
  );
  tool(
    'complete_step',
    {
      title: 'Complete a step',
      description: 'Reports a running step as done, and says what is next.',
      annotations: RECORDS,
      shape: {
        plan_id,
        step,
        attempt,
        evidence: z.string().optional().describe('What you saw that shows it is done.'),
      },
    },
    async (client, { plan_id, step, ...report }) => {
      await client.complete(plan_id, step, report);
      return now(client, plan_id);
    },
  );
  tool(
    'fail_step',
    {
      title: 'Fail a step',
      description: 'Reports that a step failed, and says how to go on.',
      annotations: RECORDS,
      shape: { plan_id, step, attempt, reason: z.string() },
    },
    async (client, { plan_id, step, ...report }) => {
      await client.fail(plan_id, step, report);
      return now(client, plan_id);
    },
  );
  tool(
    'ask_reviewer',
    {
      title: 'Ask the reviewer',
      description: `Puts a question to the reviewer, and waits up to ${MAX_WAIT} seconds. An answer is not an approval.`,
      annotations: { ...RECORDS, idempotentHint: true },
      shape: { plan_id, question: z.string(), seconds },
    },
    async (client, { plan_id, question, seconds }, signal) => {
      const { answer } = await client.ask(plan_id, question, { wait: capped(seconds), signal });
      return answer === null
        ? 'Not yet. To go on waiting, ask again in the same words.'
        : `The reviewer answers: ${answer}`;
    },
  );
  return server;
}

/** Answers MCP over HTTP, on the current protocol revision and earlier ones. It keeps no state between requests. */
export function mcpOverHttp(
  clientFor: (token: string) => PlanholdClient,
  version: string,
): (request: Request, body: unknown, token: string) => Promise<Response> {
  const handler = createMcpHandler(({ authInfo }) =>
    planholdMcp({ connect: () => clientFor(authInfo?.token ?? ''), version, caller: authInfo?.token }),
  );
  return (request, parsedBody, token) =>
    handler.fetch(request, { parsedBody, authInfo: { token, clientId: 'agent', scopes: [] } });
}
