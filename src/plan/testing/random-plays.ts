// Random plan files, and random moves of an agent and a reviewer.
import fc from 'fast-check';
import type { Scene } from './scene.ts';

const IDS = ['1', '2', '3', '3b', '4', '5'];
const id = fc.constantFrom(...IDS);
const rarely = (arbitrary) => fc.oneof({ weight: 6, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
const often = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

const stepFile = fc
  .record({
    id,
    title: rarely(fc.constantFrom('Do 1', 'Do 2', 'Check it')),
    description: rarely(fc.constantFrom('quickly', 'twice')),
    earlier: fc.subarray(IDS, { maxLength: 2 }),
    anywhere: rarely(rarely(id)),
    parent: rarely(id),
    replaces: rarely(id),
    irreversible: often(fc.boolean()),
    status: rarely(fc.constantFrom('completed', 'in_progress', 'failed', 'cancelled')),
  })
  .map(({ earlier, anywhere, title, ...rest }) => ({
    ...rest,
    title: title ?? `Do ${rest.id}`,
    dependsOn: [...earlier.filter((other) => other < rest.id), ...(anywhere ? [anywhere] : [])],
  }));

export const planFile = fc
  .record({
    goal: rarely(fc.constant('Another goal')),
    depth: often(fc.constantFrom('light', 'deep')),
    maxSteps: rarely(fc.integer({ min: 1, max: 4 })),
    steps: fc.uniqueArray(stepFile, { minLength: 1, selector: (step) => step.id }),
  })
  .map((file) => {
    const known = (other) => file.steps.some((step) => step.id === other);
    const steps = file.steps.map((step) => ({
      ...step,
      dependsOn: step.dependsOn.filter(known),
      parent: known(step.parent) && step.parent! < step.id ? step.parent : undefined,
    }));
    return { ...file, steps };
  });

const pick = fc.nat(20);
const stepAt = (scene: Scene, at: number) => scene.plan.steps[at % Math.max(scene.plan.steps.length, 1)]?.id ?? '1';
const readyAt = (scene: Scene, at: number) => scene.next.steps[at % 2]?.id ?? stepAt(scene, at);
const runningAt = (scene: Scene, at: number) => scene.next.running[at % 2]?.id ?? stepAt(scene, at);
export const move = (weight, parts, play) => ({
  weight,
  arbitrary: fc.tuple(...parts).map((values) => ({ values, play })),
});
export const moves = fc.oneof(
  move(12, [pick, often(fc.constantFrom('one', 'two'))], (scene, at, action) =>
    scene.start(readyAt(scene, at), { action }),
  ),
  move(8, [pick, rarely(fc.nat(2))], (scene, at, attempt) =>
    scene.agent('complete', { step: runningAt(scene, at), attempt }),
  ),
  move(2, [pick], (scene, at) => scene.fail(runningAt(scene, at))),
  move(3, [planFile, fc.boolean(), rarely(fc.nat(3))], (scene, file, partial, base) =>
    scene.revise(file, { partial, base }),
  ),
  move(2, [planFile, fc.boolean()], (scene, file, partial) => scene.edit(file, { partial })),
  move(2, [pick], (scene, at) => {
    const failed = scene.next.failed[0]?.id ?? stepAt(scene, at);
    return scene.revise([{ id: `${failed}r`, title: `Redo ${failed}`, replaces: failed }], { partial: true });
  }),
  move(7, [], (scene) => scene.decide('approve')),
  move(1, [], (scene) => scene.decide('request_changes')),
  move(7, [pick, fc.constantFrom('confirm', 'confirm', 'confirm', 'decline', 'revoke')], (scene, at, answer) => {
    const step = readyAt(scene, at);
    return scene.step(step) ? scene.confirm(step, answer) : 'ok';
  }),
  move(3, [pick, fc.constantFrom('fail', 'skip', 'keep')], (scene, at, type) =>
    scene.reviewer(type, { step: stepAt(scene, at), reason: 'Because' }),
  ),
  move(1, [pick, fc.boolean()], (scene, at, irreversible) =>
    scene.reviewer('mark', { step: stepAt(scene, at), irreversible, revision: scene.state.revision }),
  ),
  move(2, [fc.constantFrom('pause', 'resume', 'resume')], (scene, type) => scene.reviewer(type)),
);
