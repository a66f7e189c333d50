import { expect, test } from 'vitest';
import { fold } from '../events/fold.ts';
import { Scene } from '../testing/scene.ts';

const PLAN = `# Feed the fish
1. Add a timer to \`src/feeder.ts\`
2. Run \`npm publish\`

## Verification
- \`npm test\`
`;

/** The scene as a release that knew neither files nor checks stored it. */
function storedEarlier(scene) {
  const events = structuredClone(scene.events);
  const { fields, steps } = events[0].data;
  delete fields.checks;
  fields.files = [];
  for (const step of steps) delete step.files;
  scene.state = events.reduce(fold, null);
  return scene;
}

test('a plan gives its files and checks', () => {
  const { files, checks, steps } = new Scene(PLAN).plan;
  expect(files).toEqual([{ path: 'src/feeder.ts', changeType: 'modify', inferred: true }]);
  expect(steps.map((step) => step.files)).toEqual([['src/feeder.ts'], []]);
  expect(checks).toEqual([{ text: '`npm test`', command: 'npm test', state: 'not_run' }]);
});

test('a plan stored without them keeps its revision, its finished step and its confirmation', () => {
  const scene = new Scene(PLAN);
  scene.finish('1');
  scene.start('2');
  expect(scene.confirm('2')).toBe('ok');
  storedEarlier(scene);
  expect(scene.plan).toMatchObject({ files: [], checks: [] });
  expect([scene.revise(PLAN), scene.state.revision]).toEqual(['ok', 1]);

  expect([scene.revise(`${PLAN}- \`npm run lint\``), scene.state.revision]).toEqual(['ok', 2]);
  expect(scene.plan.checks).toHaveLength(2);
  expect(scene.step('1')).toMatchObject({ status: 'completed', files: ['src/feeder.ts'] });
  expect(scene.start('2')).toBe('ok');
});

test("they follow a reviewer's words, and are no edit that the agent could overwrite", () => {
  const scene = new Scene(PLAN);
  scene.edit(PLAN.replace('feeder', 'timer'));
  scene.revise(`${PLAN}\n## Files to modify\n- \`README.md\``);
  expect(scene.plan.files.map(({ path }) => path)).toEqual(['src/timer.ts', 'README.md']);
  expect(scene.codes).not.toContain('overwrites_reviewer_edit');
});
