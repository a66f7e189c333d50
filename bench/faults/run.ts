// The long fault run: npm run test:faults -- [--kills 200] [--seed 1] [sqlite] [postgres]. Build first.
import { parseArgs } from 'node:util';
import { faultRun } from './fault-run.ts';

const options = { kills: { type: 'string', default: '200' }, seed: { type: 'string', default: '1' } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });

for (const dialect of positionals.length > 0 ? positionals : ['sqlite', 'postgres']) {
  const result = await faultRun({
    dialect,
    kills: Number(values.kills),
    seed: Number(values.seed),
    withFullDisk: true,
    onKill: (count) => count % 10 === 0 && console.error(`${dialect}: ${count} kills`),
  });
  console.log(dialect, result);
  if (!result.outages['the disk is full']) console.log('The disk was not filled: that needs the right to mount one.');
  if (result.faults.length > 0) process.exitCode = 1;
}
