import { expect, test } from 'vitest';
import { testServer } from '../testing/test-server.ts';

const FILE =
  '# Pond\nDepth: light\n\n## By hand\n1. Dig it\n2. Fill it\n\n## By machine\n1. Hire a digger\n2. Order a tanker\n3. Watch them';

test('a reviewer picks another reading, which keeps the depth, the text, and its place when the file comes again', async () => {
  const { agent, reviewer } = await testServer();
  const { id } = await agent.submit(FILE, { depth: 'deep', key: 'pond' });
  const { readings } = await reviewer.readings(id);
  const reading = readings.find(({ titles }) => titles[0] === 'Dig it' && titles.length === 2)!.id;
  await expect(agent.pickReading(id, { revision: 1, reading })).rejects.toMatchObject({ status: 403 });
  await expect(reviewer.pickReading(id, { revision: 1, reading: 'x' })).rejects.toMatchObject({
    code: 'invalid_request',
  });

  const picked = {
    status: 'in_review',
    depth: 'deep',
    revision: 2,
    steps: [{ title: 'Dig it' }, { title: 'Fill it' }],
  };
  const plan = await reviewer.pickReading(id, { revision: 1, reading });
  expect(plan).toMatchObject({ ...picked, findings: [], notes: expect.stringContaining('Order a tanker') });
  await expect(reviewer.pickReading(id, { revision: 1, reading })).rejects.toMatchObject({ status: 409 });
  expect(await agent.submit(FILE, { depth: 'deep', key: 'pond' })).toMatchObject(picked);
});

test('a plan is told of another open plan on its files, and not of itself or of another project', async () => {
  const { agent } = await testServer();
  const codes = async (title, options) =>
    (await agent.submit(`# ${title}\n1. Edit \`src/pond.ts\`\n2. Test it`, options)).findings.map(({ code }) => code);
  expect(await codes('One', { project: 'garden', key: 'one' })).toEqual([]);
  expect(await codes('One again', { project: 'garden', key: 'one' })).toEqual([]);
  expect(await codes('Two', { project: 'house' })).toEqual([]);
  expect(await codes('Three', { project: 'garden' })).toEqual(['overlapping_plan']);
});
