import { expect, test } from 'vitest';
import { testServer } from '../../../server/testing/test-server.ts';
import { approvedText } from './approved-text.ts';

const TASKS = '# Tasks\n\n## Phase 1: Setup\n\n- [ ] T001 [P] Make the folders\n- [ ] T002 Add the linter\n';

test("another tool's file comes back with its labels, until a reviewer has changed the plan", async () => {
  const { agent, reviewer } = await testServer();
  const { id } = await agent.submit(TASKS, { depth: 'deep' });
  const revised = TASKS.replace('linter', 'formatter');
  const text = await approvedText(agent, await agent.revise(id, revised));
  expect(text).toBe(`${revised}\nIts steps, by id:\n- T001: Make the folders\n- T002: Add the formatter\n`);
  await reviewer.mark(id, 'T002', { irreversible: true, revision: 2 });
  expect(await approvedText(agent, await agent.plan(id))).toContain('Irreversible: yes');
});
