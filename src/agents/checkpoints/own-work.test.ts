// The commands that discard work are only judged here, never run.
import { renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testServer } from '../../server/testing/test-server.ts';
import { testProject } from '../../workspace/testing/project.ts';
import { silentAgent, TAGS_PLAN } from '../testing/silent-agent.ts';

const RESET = 'git reset --hard';
const REMOVE = 'rm -rf drafts';

async function run({ hasRepository = true } = {}) {
  const project = testProject({ 'src/store.js': 'committed\n' });
  const { folder, root, base, git } = project;
  if (hasRepository) for (const args of [['init'], ['add', '.'], ['commit', '-m', 'First']]) git(...args);
  const { agent, reviewer } = await testServer();
  const checkpoints = () => ({ folder, obeysUndo: true, prepare() {} });
  const claude = silentAgent(agent, root, join(base, 'memory'), { checkpoints });
  await claude.propose(TAGS_PLAN);
  const { id } = (await reviewer.list()).plans[0]!;
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  await claude.propose(TAGS_PLAN);
  const byAgent = async (work) => {
    const end = await claude.begin('Bash', { command: 'make' });
    work();
    await end();
  };
  return {
    ...project,
    byAgent,
    agentWrites: (path, text = 'by the agent\n') => byAgent(() => project.write(path, text)),
    accept: () => claude.stop().then(() => reviewer.accept(id)),
    waits: async (command) => /awaits a reviewer/.test(await claude.bash(command)),
  };
}

test("discarding only the run's own work does not wait, until the plan has ended", async () => {
  const { agentWrites, waits, git, accept } = await run();
  await agentWrites('src/store.js');
  git('add', '.');
  await agentWrites('src/store.js', 'again\n');
  await agentWrites('drafts/deep/a.txt');
  for (const command of [RESET, 'git checkout -- src/store.js && npm test', REMOVE, `${RESET} && git clean -fd`])
    expect([command, await waits(command)]).toEqual([command, false]);
  await accept();
  expect(await waits(RESET)).toBe(true);
});

test("outside a repository, a folder is the run's own until the user adds to it", async () => {
  const { agentWrites, waits, write } = await run({ hasRepository: false });
  await agentWrites('drafts/a.txt');
  expect(await waits(REMOVE)).toBe(false);
  write('drafts/mine.txt', 'mine');
  expect(await waits(REMOVE)).toBe(true);
});

type Scene = (project: Awaited<ReturnType<typeof run>>) => Promise<void>;

test.each<[string, string, Scene]>([
  [
    'that the same line moves there first',
    `mv mine.txt drafts/ && ${REMOVE}`,
    async ({ write, agentWrites }) => {
      write('mine.txt', 'mine');
      await agentWrites('drafts/a.txt');
    },
  ],
  [
    'that is ignored, in a folder that git does not know',
    'git clean -fdX',
    async ({ write, agentWrites }) => {
      write('.git/info/exclude', '*.csv\n');
      write('drafts/mine.csv', 'mine');
      await agentWrites('drafts/a.txt');
    },
  ],
  [
    'before the agent wrote the file',
    RESET,
    async ({ write, agentWrites }) => {
      write('src/store.js', 'mine\n');
      await agentWrites('src/store.js', 'mine\nand more\n');
    },
  ],
  [
    'after the agent wrote the file',
    RESET,
    async ({ write, agentWrites }) => {
      await agentWrites('src/store.js');
      write('src/store.js', 'mine\n');
    },
  ],
  [
    'that is only staged',
    RESET,
    async ({ write, git, agentWrites }) => {
      write('src/store.js', 'mine\n');
      git('add', '.');
      write('src/store.js', 'committed\n');
      await agentWrites('src/store.js');
    },
  ],
  [
    'that is ignored',
    REMOVE,
    async ({ write, agentWrites }) => {
      write('.git/info/exclude', '*.csv\n');
      write('drafts/mine.csv', 'mine');
      await agentWrites('drafts/a.txt');
    },
  ],
  [
    'that the agent moved and rewrote',
    REMOVE,
    async ({ write, remove, byAgent }) => {
      write('mine.txt', 'mine');
      await byAgent(() => [remove('mine.txt'), write('drafts/a.txt', 'MINE')]);
    },
  ],
  [
    'that the agent copied, and then overwrote',
    REMOVE,
    async ({ write, agentWrites }) => {
      write('mine.txt', 'mine');
      await agentWrites('drafts/a.txt', 'mine');
      await agentWrites('mine.txt');
    },
  ],
  [
    'that the agent moved in from outside',
    REMOVE,
    async ({ base, at, agentWrites, byAgent }) => {
      writeFileSync(join(base, 'thesis.txt'), 'mine');
      utimesSync(join(base, 'thesis.txt'), 1, 1);
      await agentWrites('drafts/a.txt');
      await byAgent(() => renameSync(join(base, 'thesis.txt'), at('drafts/thesis.txt')));
    },
  ],
])("it waits for the user's work %s", async (_, command, scene) => {
  const project = await run();
  await scene(project);
  expect(await project.waits(command)).toBe(true);
});
