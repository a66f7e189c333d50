import { expect, test } from 'vitest';
import { testServer } from '../testing/test-server.ts';

test('a value out of bounds is refused in plain words', async () => {
  const { reviewer } = await testServer();
  await expect(reviewer.list({ q: 'x'.repeat(201) })).rejects.toThrow('q: must have at most 200 characters.');
  await expect(reviewer.list({ limit: 0 })).rejects.toThrow('limit: must be at least 1.');
  await expect(reviewer.list({ section: 'lost' as never })).rejects.toThrow('section: must be one of waiting, ');
});
