import { expect, test } from './harness/fixtures.ts';
import { connectMcp } from './harness/mcp.ts';
import { example } from './harness/planhold.ts';

for (const transport of ['stdio', 'HTTP']) {
  for (const revision of ['2025-11-25', '2026-07-28']) {
    test(`the official MCP client goes through the whole story on ${transport}, revision ${revision}`, async ({
      planhold,
    }) => {
      const { reviewer } = planhold;
      const { client, call } = await connectMcp(planhold, transport, revision);
      expect(client.getNegotiatedProtocolVersion()).toBe(revision);
      const { tools } = await client.listTools();
      expect(tools.map(({ name }) => name).join(' ')).toBe(
        'submit_plan revise_plan wait_for_reviewer where_am_i start_step complete_step fail_step ask_reviewer',
      );
      for (const { annotations } of tools)
        expect(annotations).toMatchObject({ destructiveHint: false, openWorldHint: false });

      const plan = example('orders-migration.md');
      const plan_id = /plan_id (\w+)/.exec(await call('submit_plan', { plan }))![1]!;
      expect(await call('submit_plan', { plan })).toContain(plan_id);
      const on = (name: string, input = {}) => call(name, { plan_id, ...input });
      const decide = async (revision: number, decision: 'approve' | 'request_changes', comment: string) => {
        const waiting = on('wait_for_reviewer');
        await reviewer.review(plan_id, { revision, decision, comment });
        expect(await waiting).toContain(comment);
      };
      const finish = async (...steps: string[]) => {
        for (const step of steps) {
          expect(await on('start_step', { step })).toMatch(/^Started/);
          expect(await on('complete_step', { step, evidence: 'Seen' })).not.toMatch(/^ERROR/);
        }
      };
      expect(await on('wait_for_reviewer', { seconds: 0.1 })).toMatch(/^Not yet/);
      expect(await on('start_step', { step: '1', seconds: 0 })).toMatch(/^Not yet/);
      await decide(1, 'request_changes', 'Say how long it takes');
      await on('revise_plan', { plan: plan.replace('two sentences', 'three sentences') });
      await decide(2, 'approve', 'Go after midnight');

      const question = 'Which region?';
      expect(await on('ask_reviewer', { question, seconds: 0 })).toMatch(/^Not yet/);
      const answer = on('ask_reviewer', { question });
      await reviewer.answer(plan_id, (await reviewer.list()).plans[0]!.asks[0]!.question!, 'The northern one');
      expect(await answer).toContain('The northern one');

      await finish('1', '2', '4');
      await on('start_step', { step: '3' });
      await reviewer.fail(plan_id, '3', { reason: 'No primary key' });
      expect(await on('where_am_i')).toMatch(/No primary key.*Next: replan/s);
      expect(await on('revise_plan', { plan: example('orders-migration-replan.md') })).toContain('Status: in_review');
      await planhold.kill();
      await planhold.start();
      await decide(3, 'approve', 'Better');
      await on('start_step', { step: '3b' });
      expect(await on('fail_step', { step: '3b', reason: 'Timed out' })).toContain('Next: replan');

      const held = [];
      for (let [step] = (await reviewer.next(plan_id)).failed; step; [step] = (await reviewer.next(plan_id)).steps) {
        if (step.needsConfirmation) {
          expect(await on('start_step', { step: step.id, action: 'do it', seconds: 0 })).toMatch(/^Not yet/);
          const { fingerprint } = (await reviewer.plan(plan_id)).steps.find(({ id }) => id === step!.id)!;
          await reviewer.confirm(plan_id, step.id, { fingerprint, decision: 'confirm' });
          held.push(step.id);
        }
        await finish(step.id);
      }
      expect(held).toEqual(['6', '8']);
      expect(await on('where_am_i')).toContain('Next: done');
      await client.close();
    });
  }
}

test("MCP over HTTP takes an agent's token only", async ({ planhold }) => {
  for (const token of ['unknown', planhold.reviewerToken]) {
    await expect(connectMcp(planhold, 'HTTP', '2025-11-25', token)).rejects.toThrow(/unauthorized|forbidden/i);
  }
});
