import { expect, test, vi } from 'vitest';
import { testServer } from '../../server/testing/test-server.ts';
import { playStory, submitStory } from './sample-agent.ts';
import { SEARCH_UPGRADE } from './story.ts';

test.each([
  ['confirm', 'completed'],
  ['decline', 'cancelled'],
] as const)(
  'it answers a request for changes, re-plans, and after a %s leaves the last step %s',
  async (decision, status) => {
    const { agent, reviewer } = await testServer();
    const { id } = await submitStory(agent, SEARCH_UPGRADE);
    const end = playStory(agent, SEARCH_UPGRADE, id, { stepMs: 0 });
    const asked = async (kind) => {
      await vi.waitFor(async () => expect((await reviewer.list()).plans[0]?.asks).toMatchObject([{ kind }]), 30_000);
      return reviewer.plan(id);
    };
    const approve = async () =>
      reviewer.review(id, { revision: (await asked('review')).revision, decision: 'approve' });

    await reviewer.review(id, { revision: 1, decision: 'request_changes', comment: 'Do it at night' });
    expect((await approve()).assumptions.at(-1)).toContain('Do it at night');
    expect((await approve()).steps[3]).toMatchObject({ id: '3b', replaces: '3' });
    const { fingerprint, action } = (await asked('confirmation')).steps.at(-1)!;
    expect(action).toContain('DELETE');
    await reviewer.confirm(id, '7', { fingerprint, decision });
    if (decision === 'decline') await approve();
    expect((await end).action).toBe('done');
    expect((await reviewer.plan(id)).steps.at(-1)?.status).toBe(status);
  },
);
