import { expect, test } from 'vitest';
import { step } from '../../plan/testing/scene.ts';
import { planFile, testServer } from '../testing/test-server.ts';

test('a plan that is sent in pieces arrives whole, with its status and type', async () => {
  const { call } = await testServer();
  const steps = Array.from({ length: 2050 }, (_, at) => step(`s${at}`, '', { title: `Say "🚀" ]}, ${at}` }));
  const { status, headers, body } = await call('POST', '/plans', { body: planFile(steps) });
  expect([status, headers.get('transfer-encoding')]).toEqual([201, 'chunked']);
  expect(body.steps.map(({ title }) => title)).toEqual(steps.map(({ title }) => title));
  expect(body).toMatchObject({ title: 'A plan', revision: 1 });
});
