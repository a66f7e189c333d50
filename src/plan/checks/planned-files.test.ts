import { describe, expect, it } from 'vitest';
import { plannedFiles } from './planned-files.ts';
import { plannedChecks } from './verification.ts';

const filesOf = (description, title = 'Do it') => plannedFiles([{ id: '1', title, description }], '', []).ofSteps[0];
const stepsOf = (...titles) => titles.map((title, at) => ({ id: String(at + 1), title, description: '' }));

describe("a step's files", () => {
  it.each([
    ['**File:** `src/pond.ts:12-40`', ['src/pond.ts']],
    ['**Files:**\n- Create: `a/one.py`\n- Test: a/test_one.py', ['a/one.py', 'a/test_one.py']],
    ['Add a gate to src/gate.go, as `src/fence.go` does.', ['src/gate.go']],
    ['In [the list](x) edit [src/a.ts](src/a.ts#L4) and `src\\b.ts`.', ['src/a.ts', 'src/b.ts']],
    ['Update `Dockerfile` and `app/(shop)/[id]/page.tsx`.', ['Dockerfile', 'app/(shop)/[id]/page.tsx']],
    ['Create `b/new.rb`. Follow the pattern in `b/old.rb`.', ['b/new.rb']],
    ['**References:**\n- `docs/ponds.md`', []],
    ['Add Node.js, `res.json`, `user.name`, `src/**/*.ts`, `/etc/pond.conf` and https://example.com/a.html', []],
    ['Add `../other/a.ts`, `~/b.ts` and `src/<name>.ts`', []],
    ['```ts\nimport x from "./lib/x.ts";\n```', []],
  ])('%j', (description, expected) => expect(filesOf(description)).toEqual(expected));

  it('completes a bare name from the summary, which also adds files to the steps that it numbers', () => {
    const notes =
      '## Files to modify\n- `src/pond/fish.ts`\n- `src/feed.ts` — step 2\n- `README.md`\n- `src/x.ts` (no change)';
    const { ofSteps, ofPlan } = plannedFiles(stepsOf('Count in `fish.ts`', 'Serve them'), notes, []);
    expect(ofSteps).toEqual([['src/pond/fish.ts'], ['src/feed.ts']]);
    expect(ofPlan.map(({ path }) => path)).toEqual(['src/pond/fish.ts', 'src/feed.ts', 'README.md']);
  });

  it('says how each changes, where the words do', () => {
    const steps = stepsOf(
      'Create `a/a.ts`',
      'Update `a/b.ts`',
      'Delete `a/c.ts`',
      '`a/d.ts`',
      'Create or update `a/e.ts`',
    );
    const types = plannedFiles(steps, '', []).ofPlan.map(({ changeType }) => changeType);
    expect(types).toEqual(['create', 'modify', 'delete', '', '']);
  });

  it('leaves a list given as data as it is', () => {
    const stated = [{ path: 'lib/a.ts', changeType: 'new' }];
    expect(plannedFiles(stepsOf('Edit `a.ts` and `lib/b.ts`'), '', stated).ofPlan).toEqual(stated);
  });
});

describe("a plan's checks", () => {
  it('are the entries of its verification section, in order', () => {
    const notes = [
      '## Verification',
      '1. `npm test` passes, and `pond.size` is 3',
      '2. Look at the pond',
      '   - it has fish',
      '3. Then:',
      '```bash\n# all of it\nmake lint \\\n  STRICT=1  # slow\n```',
      '## Risks',
      '- `npm ci` is slow',
    ].join('\n');
    expect(plannedChecks([], notes).map(({ command }) => command)).toEqual(['npm test', null, 'make lint STRICT=1']);
  });

  it("include a step's own command", () => {
    const step = { title: 'Feed', description: '**Verify:** go test ./feed', files: [] };
    expect(plannedChecks([step], '')).toEqual([{ text: 'go test ./feed', command: 'go test ./feed' }]);
  });
});
