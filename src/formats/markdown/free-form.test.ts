import { describe, expect, it } from 'vitest';
import { readPlan } from '../index.ts';
import { codesOf, planOf, shapeOf } from '../testing/read.ts';

const tasks = (line) =>
  `## Task 1: Create the schema\n## Task 2: Load and sort\n## Task 3: Build the index\n## Task 4: Ship it\n${line}`;
const titlesOf = (text) => readPlan(text).steps.map((step) => step.title);

describe('dependencies', () => {
  it.each([
    ['**Depends on:** Task 1 (it needs 2 tables)', '1'],
    ['- **Blocked By**: Tasks 1 and 3.', '1,3'],
    ['Dependencies: 1–3', '1,2,3'],
    ['_Depends on: #1, #2_', '1,2'],
    ['Depends on: Task 1 through Task 3', '1,2,3'],
    ['Depends on: all of the above', '1,2,3'],
    ['Depends on: the previous step', '3'],
    ['Depends on: load and sort, Build the Index', '2,3'],
    ['**Depends on:**\n- Task 1\n- Task 3', '1,3'],
    ['**Size:** S | **Depends on:** Task 2', '2'],
    ['**依赖任务**：任务 1、任务 2', '1,2'],
    ['**依存関係**: タスク1（DB）、2', '1,2'],
    ['Dependencies: react 18, zod@3, Task 2', '2'],
    ['Dependencies: lodash, vite 2, es2 shims', ''],
    ['Depends on: None (can start after 1 day)', ''],
    ['Parallel with: Task 3', ''],
    ['Dependencies: Requires Step 1 and the index from Task 3, parallel with Task 2', '1,3'],
    ['### Dependencies\n- Task 2', '2'],
    ['### Depends on\n\nTasks 1, 2', '1,2'],
    ['| Field | Value |\n|--|--|\n| **Depends on** | Task 3 |', '3'],
    ['## Dependencies\n- Task 1 → Task 4', '1'],
    ['## Order\n- Task 4 depends on Tasks 2-3 but can run in parallel with Task 1', '2,3'],
    ['## Matrix\n| Task | Depends on |\n|--|--|\n| 4 (Ship) | 1, 3 |', '1,3'],
    ['## Map\n```mermaid\ngraph LR\n  A[Create the schema] & T2 --> D[Task 4]\n```', '1,2'],
    ['## Map\n```mermaid\ngraph LR\n  Browser --> Api --> T4\n```', ''],
  ])('reads %j', (line, expected) => {
    const { dependsOn, impliedDependsOn } = planOf(tasks(line)).steps[3]!;
    expect(dependsOn.filter((id) => !impliedDependsOn.includes(id)).join()).toBe(expected);
  });

  it('keeps a list of packages as text, and the order as implied', () => {
    const { steps } = planOf(tasks('Dependencies: lodash, zod'));
    expect(steps[3]).toMatchObject({
      description: 'Dependencies: lodash, zod',
      waitsFor: null,
      impliedDependsOn: ['3'],
    });
  });

  it('reads "Blocks" the other way, and an aside in the title', () => {
    expect(shapeOf('1. Add a\n   - Blocks: step 3\n2. Add b (*depends on Step 1*)\n3. Add c')).toBe('1 2<1 3<1');
  });

  it('takes "all features" as the loose ends so far', () => {
    expect(
      shapeOf(
        '1. Add a\n2. Add b\n   - Depends on: 1\n3. Add c\n   - Depends on: none\n4. Ship it\n   - Depends on: all features',
      ),
    ).toBe('1 2<1 3 4<~2,~3');
  });
});

describe('choosing the steps', () => {
  it.each([
    [
      'the approach over a longer inventory',
      '# Up\n## Calls in use\n1. a()\n2. b()\n3. c()\n## Approach\n1. Bump it\n2. Build it\n## Verification\n1. Look\n2. Look again',
    ],
    [
      'task headings over their checkboxes',
      '### Task 1: Bump it\n- [ ] **Step 1:** Edit\n- [ ] **Step 2:** Commit\n### Task 2: Build it\n- [ ] **Step 1:** Run',
    ],
    [
      'nothing inside nested fences',
      '## Task 1: Bump it\n```markdown\n```sh\nls\n```\nSee:\n```\nx\n```\n## Task 9: Sample\n```\n\n## Task 2: Build it',
    ],
    [
      'phases that hold prose',
      '## Phase 1: Bump it\nText.\n### Success criteria\n- [ ] Green\n## Phase 2: Build it\nText.\n### Success criteria\n- [ ] Green',
    ],
    [
      'sections, where nothing is numbered',
      '# Up\n## Summary\nText.\n## Bump it\n- a\n## Build it\n- b\n## Test Plan\n- c',
    ],
    ['bold lines', '**Step 1: Bump it**\nText.\n\n**Step 2: Build it**\nText.'],
    ['a table', '| # | Task | Owner |\n|---|---|---|\n| 1 | Bump it | ops |\n| 2 | Build it | ops |'],
    [
      'numbered boxes that close with a coded one',
      '- [ ] 1 Bump it\n  - [ ] passes\n- [ ] 2. Build it\n## Done when\n- [ ] F1. Green\n- [ ] F2. Merged',
    ],
    ['plain bullets', '- Bump it\n- Build it'],
    [
      'a list in a numbered document',
      '## 1. Overview\nText.\n## 2. Implementation steps\n1. Bump it\n2. Build it\n## 3. Risks\n1. None',
    ],
  ])('takes %s', (_, text) => {
    expect(titlesOf(text)).toEqual(['Bump it', 'Build it']);
  });

  it('numbers steps by their phase where the count starts again', () => {
    expect(shapeOf('## Phase 1: A\n1. Add a\n2. Add b\n## Phase 2: B\n1. Add c\n## Phase 3: C\nCheck it.')).toBe(
      'phase-1 1.1@phase-1 1.2<~1.1@phase-1 phase-2<~phase-1 2.1@phase-2 phase-3<~phase-2',
    );
  });

  it('keeps every section of a to-do list', () => {
    expect(titlesOf('- [ ] Bump it\n## Known issues\n- [ ] Fix it\n## Success criteria\n- [ ] Green')).toEqual([
      'Bump it',
      'Fix it',
    ]);
  });

  it('reviews prose as one step', () => {
    const text = 'I will move the logs. Then I will look at the disk.';
    expect(planOf(text).steps).toMatchObject([{ title: 'I will move the logs', description: text }]);
    expect(codesOf(text)).toContain('prose_only');
  });
});

describe('the families', () => {
  it('orders spec-kit by phase, story and [P]', () => {
    const text =
      '## Phase 1: Setup\n- [X] T001 Add a\n- [ ] T002 [P] Add b\n- **T003**: [ ] [P] Add c\n- [ ] T004 Add d\n## Phase 2: User Story 1 - A\n- [ ] T005 Add e\n## Phase 3: User Story 2 - B\n- [ ] T006 Add f\n## Phase 4: Polish\n- [ ] T007 Add g';
    expect(shapeOf(text).replaceAll('phase-', 'p').replace(/@p\d/g, '')).toBe(
      'p1 T001 T002<~T001 T003<~T001 T004<~T002,~T003 p2<~p1 T005 p3<~p1 T006 p4<~p2,~p3 T007',
    );
  });

  it('orders Kiro by its waves, with nesting from the ids', () => {
    const text =
      '- [x] 1. Add a\n  - _Requirements: 2.1_\n- [ ] 2. Add b\n- [-]2.1 Add c\n  - [ ]* 2.2 Add d\n- [ ] 3. Checkpoint\n\n## Graph\n```json\n{"waves":[{"tasks":["1","2.2"]},{"tasks":["2.1"]}]}\n```';
    expect(shapeOf(text)).toBe('1 2 2.1<~1,~2.2@2 2.2@2 3<~1,~2');
    expect(readPlan(text).steps.map((step) => step.status)).toEqual([
      'completed',
      'pending',
      'in_progress',
      'pending',
      'pending',
    ]);
  });

  it('keeps an OpenSpec section on testing', () => {
    expect(shapeOf('## 1. Model\n- [ ] 1.1 Add a\n## 2. Verification\n- [ ] 2.1 Run it')).toBe('1 1.1@1 2<~1 2.1@2');
  });

  it('reads Cursor front matter that is not valid YAML', () => {
    const text =
      '---\nname: Split it\noverview: Two parts: a and b\ntodos:\n  - id: a\n    content: Add: a #1\n    status: completed\n  - id: "2"\n    content: Add b\n    dependencies:\n      - a\n---\n# Body\n1. Other\n2. List';
    expect(shapeOf(text)).toBe('a 2<a');
    expect(planOf(text)).toMatchObject({
      title: 'Split it',
      goal: 'Two parts: a and b',
      notes: '# Body\n1. Other\n2. List',
      steps: [{ title: 'Add: a #1', status: 'completed' }, {}],
    });
  });
});

describe('a status mark changes nothing but the status', () => {
  const text =
    '# Up\n**Status**: pending\n## Index\n- [ ] Task 1: Add a\n## Task 1: Add a\nStatus: todo\n- [ ] Edit it\n## Task 2: Add b\n## Success criteria\n- [ ] Green\n## Log\n| Task | Status |\n|--|--|\n| 2 | ⬜ |';
  const contentOf = (source) =>
    JSON.stringify(readPlan(source), (key, value) => (key === 'status' ? undefined : value));

  it.each([
    ['- [ ] Task 1', '- [x] Task 1', 0],
    ['Status: todo', 'Status: ✅ Done', 0],
    ['## Task 2: Add b', '## Task 2: Add b ✅', 1],
    ['## Task 2: Add b', '## ✅ Task 2: Add b', 1],
    ['## Task 2: Add b', '## Task 2: Add b (COMPLETED)', 1],
    ['## Task 2: Add b', '## ~~Task 2: Add b~~', 1],
    ['⬜', '✅ done', 1],
    ['[ ] Edit it', '[X] Edit it', -1],
    ['[ ] Green', '[x] Green ✅', -1],
    ['**: pending', '**: in progress', -1],
  ])('%s → %s', (before, after, done) => {
    const ticked = text.replace(before, after);
    expect(contentOf(ticked)).toBe(contentOf(text));
    expect(readPlan(ticked).steps.findIndex((step) => step.status === 'completed')).toBe(done);
  });
});
