import { expect, test } from 'vitest';
import { planFile, testServer } from '../testing/test-server.ts';

const FILE = planFile([{ id: '1', title: 'Read the logs' }], { depth: 'deep' });

test('a draft is for reviewers, and a stale one replaces nothing', async () => {
  const { agent, reviewer } = await testServer();
  const { id } = await agent.submit(FILE);
  expect(await reviewer.saveDraft(id, 0, { from: 'one tab' })).toEqual({ saved: true, version: 1 });
  expect(await reviewer.saveDraft(id, 0, { from: 'another' })).toEqual({
    saved: false,
    version: 1,
    draft: { from: 'one tab' },
  });
  expect(await reviewer.saveDraft(id, 1, null)).toEqual({ saved: true, version: 2 });
  await expect(agent.draft(id)).rejects.toMatchObject({ status: 403 });
  await expect(reviewer.saveDraft('nothing', 0, {})).rejects.toMatchObject({ code: 'plan_not_found' });
});

test('an edit is checked, and an agent can send none', async () => {
  const { agent, reviewer } = await testServer();
  const { id } = await agent.submit(FILE);
  const titled = (title) => ({
    revision: 1,
    edit: { changed: [{ uid: 'uid-1', title }] },
    decision: 'approve' as const,
  });
  await expect(agent.edit(id, titled('Mine'))).rejects.toMatchObject({ status: 403 });
  await expect(reviewer.edit(id, titled(' '))).rejects.toMatchObject({ code: 'invalid_request' });
  expect(await reviewer.edit(id, titled('Read them'))).toMatchObject({
    status: 'active',
    steps: [{ title: 'Read them' }],
  });
});
