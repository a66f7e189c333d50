// npm install @openai/agents zod; then node openai-agents.mjs, with PLANHOLD_URL, PLANHOLD_TOKEN and OPENAI_API_KEY set
import { readFileSync } from 'node:fs';
import { Agent, run, tool } from '@openai/agents';
import { HeldPlan, NotApprovedError, PlanholdClient } from 'planhold/client';
import { z } from 'zod';

const client = new PlanholdClient({ url: process.env.PLANHOLD_URL, token: process.env.PLANHOLD_TOKEN });
const plan = await HeldPlan.submit(client, readFileSync(new URL('plan.md', import.meta.url)));
console.log(`Review it at ${plan.url}`);

const publish = tool({
  name: 'send_newsletter',
  description: 'Renders the newsletter and sends it.',
  parameters: z.object({ audience: z.string() }),
  needsApproval: true,
  async execute({ audience }) {
    await plan.step('1', () => console.log('Rendered'));
    // The reviewer confirms the model's own arguments. A decline throws, and the model reads why.
    await plan.step('2', () => console.log('Sent'), { action: `send to ${audience}` });
    return 'Sent.';
  },
});
const agent = new Agent({ name: 'Editor', instructions: 'You send the newsletter.', tools: [publish] });

let result = await run(agent, 'Send the newsletter to all subscribers.');
while (result.interruptions.length > 0) {
  for (const call of result.interruptions) {
    try {
      await plan.approved();
      result.state.approve(call);
    } catch (error) {
      if (!(error instanceof NotApprovedError)) throw error;
      result.state.reject(call, { message: error.message });
    }
  }
  result = await run(agent, result.state);
}
console.log(result.finalOutput);
