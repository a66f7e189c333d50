import { expect, test } from 'vitest';
import { Recording } from '../record/recording.ts';
import { Scene, step } from '../testing/scene.ts';
import { planView } from '../views/plan-view.ts';
import { foldAll } from './fold.ts';
import { upgradeEvent } from './upgrade.ts';

function confirmedScene() {
  const scene = new Scene([step('a', '', { irreversible: true })]);
  scene.revise([step('a', '', { irreversible: true }), step('b', 'a')]);
  scene.confirm('a');
  return scene;
}

test('events stored before a field existed fold to the same plan, with the same confirmation', () => {
  const scene = confirmedScene();
  const stored = JSON.parse(
    JSON.stringify(scene.events, (key, value) => (['waitsFor', 'apis'].includes(key) ? undefined : value)),
  );
  const before = JSON.stringify(stored);
  scene.state = foldAll(stored);
  expect(planView(scene.state, { url: 'url', sourceText: '' })).toEqual(confirmedScene().plan);
  expect(new Recording(stored).steps.get('uid-2')?.waitsFor).toBeNull();
  expect(scene.start('a')).toBe('ok');
  expect(JSON.stringify(stored)).toBe(before);
});

test('a current event is not copied', () => {
  for (const event of confirmedScene().events) expect(upgradeEvent(event)).toBe(event);
});

test.each([{ type: 'plan_teleported' }, { type: 'constructor' }, { version: 99 }])(
  'an event with %o asks for an upgrade',
  (change) => {
    const { events } = confirmedScene();
    const newer: any = { ...events.at(-1), ...change };
    expect(() => foldAll(events.with(-1, newer))).toThrow(
      expect.objectContaining({
        code: 'newer_version',
        message: expect.stringMatching(/newer Planhold wrote event 3 .* Upgrade/),
      }),
    );
  },
);
