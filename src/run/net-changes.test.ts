import { execFileSync } from 'node:child_process';
import { applyPatch, structuredPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { endCall } from '../agents/checkpoints/outgoing.ts';
import { testProject } from '../workspace/testing/project.ts';
import { applyEdit, edit, START } from '../workspace/testing/random-edits.ts';
import { joinPatches } from './hunks.ts';
import { netChanges, whyLeftOut, writePatch } from './net-changes.ts';

const numRuns = Number(process.env.PROPERTY_RUNS ?? 30);

test('joined patches lead from the first version to the last', () => {
  const splice = fc.tuple(
    fc.nat(40),
    fc.nat(3),
    fc.array(fc.constantFrom('x\n', 'y\n', '\n', '-- \r\n'), { maxLength: 3 }),
  );
  const property = fc.property(
    fc.array(fc.tuple(fc.array(splice, { maxLength: 3 }), fc.boolean()), { maxLength: 6 }),
    (rounds) => {
      const lines = Array.from({ length: 40 }, (_, at) => `${at % 9}\n`);
      const versions = [lines.join('')];
      for (const [splices, hasLastNewline] of rounds) {
        for (const [at, count, added] of splices) lines.splice(at, count, ...added);
        versions.push(lines.join('').slice(0, hasLastNewline ? undefined : -1));
      }
      const patches = versions.slice(1).map((text, at) =>
        structuredPatch('a', 'b', versions[at]!, text, '', '', { context: 3 })
          .hunks.map(
            (hunk) =>
              `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@\n${hunk.lines.join('\n')}\n`,
          )
          .join(''),
      );
      expect(applyPatch(versions[0]!, joinPatches(patches).patch, { autoConvertLineEndings: false })).toBe(
        versions.at(-1),
      );
    },
  );
  fc.assert(property, { seed: 19, numRuns: 1000 });
});

test("the run's patch, and its steps' patches one after another, add up to what the agent did", {
  timeout: 600_000,
}, async () => {
  const calls = fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(fc.array(calls, { minLength: 2, maxLength: 2 }), async (steps) => {
    const project = testProject(START);
    const changes: any[][] = [];
    let count = 0;
    for (const step of steps) {
      changes.push([]);
      for (const edits of step) {
        const call = { session: 's', id: 'call' };
        await project.checkpoints.begin('p1', call);
        for (const one of edits) applyEdit(project, one, `<agent ${count++}>`);
        const { checkpoint } = await endCall(project.checkpoints, call, true, true);
        changes.at(-1)!.push(...checkpoint!.files.map((file) => ({ file })));
      }
    }
    for (const groups of [changes, [changes.flat()]]) {
      const leftOut = groups.flatMap((group) => netChanges(group)).filter(whyLeftOut);
      // Only binary patches, and a file that became a link or the reverse, cannot be joined.
      for (const { parts } of leftOut)
        expect(
          parts.some(({ isBinary, before, after }) => isBinary || [before?.mode, after?.mode].includes('120000')),
        ).toBe(true);
      if (leftOut.length > 0) continue;
      const copy = testProject(START);
      for (const input of groups.map((group) => writePatch(netChanges(group))).filter(Boolean))
        execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: copy.root, input, stdio: 'pipe' });
      expect(copy.contents()).toEqual(project.contents());
    }
  });
  await fc.assert(property, { seed: 19, numRuns, endOnFailure: true });
});
