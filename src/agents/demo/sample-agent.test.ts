import { expect, test, vi } from 'vitest';
import { testServer } from '../../server/testing/test-server.ts';
import { playStory, submitStory } from './sample-agent.ts';
import { reviewStory } from './sample-reviewer.ts';
import { STORIES } from './story.ts';

test.each([
  ['confirm', 'completed'],
  ['decline', 'cancelled'],
] as const)(
  'it answers a request for changes, re-plans, and after a %s leaves the last step %s',
  async (decision, status) => {
    const { agent, reviewer } = await testServer();
    const { id } = await submitStory(agent, STORIES.migration);
    const end = playStory(agent, STORIES.migration, id, { stepMs: 0 });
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
    expect(action).toContain('DROP DATABASE');
    await reviewer.confirm(id, '7', { fingerprint, decision });
    if (decision === 'decline') await approve();
    expect((await end).action).toBe('done');
    expect((await reviewer.plan(id)).steps.at(-1)?.status).toBe(status);
  },
);

test.each([
  ['migration', 'completed completed failed completed completed completed completed completed', 'confirmation_given'],
  ['coding', 'completed completed completed completed completed', 'review_decided'],
  ['mission', 'completed completed completed cancelled', 'plan_blocked'],
] as const)(
  'the %s story plays by itself to its end',
  async (name, statuses, event) => {
    const { agent, reviewer } = await testServer();
    const { id, project } = await submitStory(agent, STORIES[name]);
    await Promise.all([playStory(agent, STORIES[name], id, { stepMs: 0 }), reviewStory(reviewer, id, 0)]);
    expect(project).toBe('demo');
    expect((await agent.plan(id)).steps.map(({ status }) => status).join(' ')).toBe(statuses);
    expect((await agent.events(id)).events.map(({ type }) => type)).toContain(event);
  },
  20_000,
);
