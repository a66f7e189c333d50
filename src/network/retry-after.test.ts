import { expect, test, vi } from 'vitest';
import { retryAfterMs } from './retry-after.ts';

test.each([
  ['60', 60_000],
  ['0.5', 500],
  ['0', 0],
  ['Thu, 01 Jan 2026 00:02:00 GMT', 120_000],
  ['Wed, 31 Dec 2025 23:00:00 GMT', 0],
  ['soon', undefined],
  ['', undefined],
])('Retry-After: %s', (value, ms) => {
  vi.setSystemTime('2026-01-01T00:00:00Z');
  expect(retryAfterMs(new Headers({ 'retry-after': value }))).toBe(ms);
  vi.useRealTimers();
});
