import { expect, test } from 'playwright/test';
import { faultRun } from '../bench/faults/fault-run.ts';

for (const dialect of ['sqlite', 'postgres']) {
  test(`on ${dialect}, kills under load lose nothing, double nothing and allow nothing`, async () => {
    test.slow();
    const { faults, irreversibleStarts, calls } = await faultRun({ dialect, kills: 4, seed: 1, withFullDisk: true });
    expect(faults).toEqual([]);
    expect(irreversibleStarts).toBeGreaterThan(0);
    expect(calls).toBeGreaterThan(0);
  });
}
