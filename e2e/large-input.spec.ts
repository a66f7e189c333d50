// The worker thread exists only in the built server. No test here opens a browser.
import { join } from 'node:path';
import { makeSteps, toMarkdown } from '../bench/make-plan.mjs';
import { RecordsClient } from '../src/client/records.ts';
import { expect, test } from './harness/fixtures.ts';
import { ROOT } from './harness/planhold.ts';

const large = toMarkdown(makeSteps(1500));

test('a large plan is read, refused, revised, marked and exported as a small one is', async ({ planhold }) => {
  const { agent, reviewer } = planhold;
  await expect(agent.submit('- [ ] Build it\n'.repeat(20_001))).rejects.toMatchObject({ code: 'too_many_steps' });
  const { id, steps, status } = await agent.submit(large, { key: 'large' });
  expect([steps.length, status]).toEqual([1500, 'in_review']);
  const [revised] = await Promise.all([
    agent.submit(`${large}1501. Drop the production database\n`, { key: 'large' }),
    reviewer.comment(id, { text: 'Use PASSWORD=hunter22x' }),
  ]);
  expect(revised.steps.at(-1)).toMatchObject({ id: '1501', irreversible: true });
  await expect(reviewer.mark(id, '1', { irreversible: true, revision: 1 })).rejects.toMatchObject({
    code: 'stale_revision',
  });
  const marked = await reviewer.mark(id, '1', { irreversible: true, revision: 2 });
  expect([marked.steps[0]?.irreversible, marked.comments.length]).toEqual([true, 1]);
  const [page, report, markdown, events] = await Promise.all(
    ['html', 'report', 'markdown', 'events'].map((format) => reviewer.export(id, format as never, { mask: true })),
  );
  for (const text of [page, markdown, events]) expect(text).toContain('Drop the production database');
  expect([page, report, markdown].join()).not.toContain('hunter22x');
  expect((await new RecordsClient(reviewer).import(events)).steps).toHaveLength(1501);
  await planhold.kill();
  await planhold.start();
  expect(await agent.plan(id)).toEqual(marked);
});

test("a hook's large plan waits for its review", async ({ planhold }) => {
  const request = { agent: 'claude', session: 'one', event: { type: 'plan', text: large } } as const;
  const refusal = await planhold.agent.gate(request).catch((error) => error);
  expect(refusal.code).toBe('awaiting_review');
  await planhold.reviewer.review(refusal.problem.plan, { revision: 1, decision: 'approve' });
  expect((await planhold.agent.gate(request)).plan).toBe(refusal.problem.plan);
});

test('a job past its time or memory is refused by that limit, and the next one runs', async () => {
  const { JobRunner } = await import(join(ROOT, 'dist/server/worker/job-runner.js'));
  const { READ_PLAN } = await import(join(ROOT, 'dist/server/worker/plan-jobs.js'));
  const huge = toMarkdown(makeSteps(20_000));
  const [hasty, small] = [new JobRunner({ seconds: 0.001 }), new JobRunner({ megabytes: 32 })];
  await expect(hasty.run(huge.length, READ_PLAN, huge)).rejects.toThrow('limit of 0.001 seconds');
  await expect(small.run(huge.length, READ_PLAN, huge)).rejects.toThrow('limit of 32 MB');
  expect((await small.run(large.length, READ_PLAN, '1. One\n2. Two')).steps).toHaveLength(2);
  small.stop();
});
