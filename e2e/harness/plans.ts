// Plans at the points from which tests start.
import type { Plan } from '../../src/client/index.ts';
import { example, type Planhold } from './planhold.ts';

export const ORDERS = example('orders-migration.md');
export const ORDERS_TITLE = 'Move orders to the new database';
export const ORDERS_REPLAN = example('orders-migration-replan.md');
export const SEND_NOTICE = 'mailer send --list customers --template maintenance';

export function smallPlan(title: string): string {
  return `# ${title}\n\n1. Read the logs\n2. Write the summary\n`;
}

export function submitOrders({ agent }: Planhold): Promise<Plan> {
  return agent.submit(ORDERS, { agent: 'migration-agent', project: 'shop' });
}

export async function work({ agent }: Planhold, plan: string, ...steps: string[]): Promise<void> {
  for (const step of steps) {
    await agent.start(plan, step);
    await agent.complete(plan, step);
  }
}

export async function approvedOrders(planhold: Planhold, ...stepsDone: string[]): Promise<Plan> {
  const plan = await submitOrders(planhold);
  await planhold.reviewer.review(plan.id, { revision: 1, decision: 'approve' });
  await work(planhold, plan.id, ...stepsDone);
  return plan;
}

/** Steps 1 to 5 are done, and the irreversible step 6 is next. */
export function ordersAtStepSix(planhold: Planhold): Promise<Plan> {
  return approvedOrders(planhold, '1', '2', '3', '4', '5');
}

export async function askToStart({ agent }: Planhold, plan: string, step: string, action: string): Promise<void> {
  const code = await agent.start(plan, step, { action }).then(
    () => 'started',
    (error) => error.code,
  );
  if (code !== 'awaiting_confirmation') throw new Error(`Step ${step} was not held for confirmation: ${code}`);
}

export async function failUntilBlocked({ agent }: Planhold, plan: string, step: string, reason: string): Promise<void> {
  for (let attempt = 1; attempt <= 3; attempt += 1) {
    await agent.start(plan, step);
    await agent.fail(plan, step, { reason });
  }
}

/** Step 6 is reworded, step 7 has gone, and step 9 is new. */
export const ORDERS_REVISED = ORDERS.replace('to 48,000 addresses', 'to 1,200 active addresses')
  .replace(/7\. Switch[\s\S]*?(?=8\. Retire)/, '')
  .replace('step 1, step 7', 'step 1, step 6')
  .replace('### Flags', '\n9. Watch the checkouts — for one hour\n\n- Depends on: step 6\n\n### Flags');

/** Approved, then revised by the agent, and so in review again. */
export async function revisedOrders(planhold: Planhold): Promise<Plan> {
  const plan = await approvedOrders(planhold, '1');
  return planhold.agent.revise(plan.id, ORDERS_REVISED);
}
