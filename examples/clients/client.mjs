// node client.mjs, with PLANHOLD_URL and PLANHOLD_TOKEN set
import { readFileSync } from 'node:fs';
import { HeldPlan, PlanholdClient } from 'planhold/client';

const client = new PlanholdClient({ url: process.env.PLANHOLD_URL, token: process.env.PLANHOLD_TOKEN });
const plan = await HeldPlan.submit(client, readFileSync(new URL('plan.md', import.meta.url)));
console.log(`Review it at ${plan.url}`);

await plan.approved();
await plan.step('1', () => console.log('Rendered'));
await plan.step('2', () => console.log('Sent'), { action: 'send to all subscribers' });
