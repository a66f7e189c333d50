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

/** Step 3 failed and was replaced, and the irreversible step 6 was confirmed and ran. `pause` spaces the events. */
export async function ordersWithAPivot(
  planhold: Planhold,
  pause = async (_weight: number): Promise<void> => {},
): Promise<Plan> {
  const { agent, reviewer } = planhold;
  const { id } = await submitOrders(planhold);
  const run = async (step: string, worker: string, weight: number, action?: string): Promise<void> => {
    await agent.start(id, step, { worker, action });
    await pause(weight);
    await (step === '3'
      ? agent.fail(id, step, { reason: 'order_notes has no primary key' })
      : agent.complete(id, step));
  };
  await pause(4);
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  await Promise.all([run('1', 'worker-1', 3), run('2', 'worker-2', 1)]);
  await Promise.all([run('3', 'worker-1', 4), run('4', 'worker-2', 2)]);
  const { revision } = await agent.revise(id, ORDERS_REPLAN);
  await pause(3);
  await reviewer.review(id, { revision, decision: 'approve' });
  await run('3b', 'worker-1', 5);
  await run('5', 'worker-2', 2);
  await askToStart(planhold, id, '6', SEND_NOTICE);
  await pause(3);
  const { fingerprint } = (await agent.plan(id)).steps.find((step) => step.id === '6')!;
  await reviewer.confirm(id, '6', { fingerprint, decision: 'confirm' });
  await run('6', 'worker-1', 1, SEND_NOTICE);
  return agent.plan(id);
}
