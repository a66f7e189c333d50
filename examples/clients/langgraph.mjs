// npm install @langchain/langgraph @langchain/core; then node langgraph.mjs, with PLANHOLD_URL and PLANHOLD_TOKEN set
import { readFileSync } from 'node:fs';
import { Annotation, Command, interrupt, MemorySaver, START, StateGraph } from '@langchain/langgraph';
import { HeldPlan, PlanholdClient } from 'planhold/client';

const client = new PlanholdClient({ url: process.env.PLANHOLD_URL, token: process.env.PLANHOLD_TOKEN });
const text = readFileSync(new URL('plan.md', import.meta.url));

const graph = new StateGraph(Annotation.Root({ planId: Annotation() }))
  .addNode('review', async (_state, { configurable }) => {
    // A resumed node runs again from its top. The key makes the second submission the same plan.
    const plan = await HeldPlan.submit(client, text, { key: configurable.thread_id });
    interrupt(plan.id);
    return { planId: plan.id };
  })
  .addNode('work', async ({ planId }) => {
    // Each step asks Planhold itself, so resuming the graph too early allows nothing.
    const plan = new HeldPlan(client, planId);
    await plan.step('1', () => console.log('Rendered'));
    await plan.step('2', () => console.log('Sent'), { action: 'send to all subscribers' });
    return {};
  })
  .addEdge(START, 'review')
  .addEdge('review', 'work')
  .compile({ checkpointer: new MemorySaver() });

const thread = { configurable: { thread_id: crypto.randomUUID() } };
const paused = await graph.invoke({}, thread);
const plan = new HeldPlan(client, paused.__interrupt__[0].value);
console.log(`Review it at ${plan.url}`);
await plan.approved();
await graph.invoke(new Command({ resume: 'approved' }), thread);
