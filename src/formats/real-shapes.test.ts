// Plans as people and agents write them, each the small sample of a kind.
import { describe, expect, it } from 'vitest';
import { previewPlan } from '../plan/rules/preview.ts';
import { decodePlanFile, readingsOf, readPlan } from './index.ts';
import { codesOf, planOf, shapeOf } from './testing/read.ts';

const working = (text) => planOf(text).steps.filter((step) => !step.isGroup);
const titlesOf = (text) => working(text).map((step) => step.title);

describe('the steps are chosen by evidence', () => {
  it.each([
    [
      'a series with any word',
      '# Up\n## Vision\nA pond.\n## Sitting 1 — Dig it\nDeep.\n## Sitting 2 — Fill it\nSlowly.',
    ],
    [
      'fixes over the causes before them',
      '# Up\n## Root cause\n### 1. Sandy soil\nIt drains.\n### 2. Dry summer\nNo rain.\n## Work\n### Fix 1: Dig it\nEdit `a/dig.go`\n### Fix 2: Fill it\nEdit `a/fill.go`\n## Verification\n- `go test ./a`',
    ],
    [
      'headings over the boxes that check them',
      '# Up\n## 1. Dig it\nUse a spade.\nGo deep.\n- [ ] The hole is round\n## 2. Fill it\nUse a hose.',
    ],
    [
      'lettered steps over a checklist',
      '# Up\n## Fase A: Obra\n### A.1. Dig it\nDeep.\n### A.2. Fill it\nSlowly.\n## Before you start\n- [ ] Spade\n- [ ] Hose\n- [ ] Boots',
    ],
    [
      'a box and its heading as one step',
      '# Up\n### T01 — Hole\n- [ ] T01: Dig it\n### T02 — Water\n- [ ] T02: Fill it',
    ],
    [
      'bold boxes that head paragraphs',
      '# Up\n## Units\n- [ ] **Unit 1: Dig it**\n\n**Files:**\n- `a/dig.go`\n\n- [ ] **Unit 2: Fill it**\n\nUse a hose. Test it.',
    ],
    ['titles without their links', '1. [Dig it](docs/dig.md)\n2. [Fill it](https://example.com/fill)'],
    [
      'a plan quoted in a mail',
      'On Monday, the gardener wrote:\n> > # Up\n> >\n> > 1. Dig it\n> > 2. Fill it\n\nThanks',
    ],
    [
      'tags',
      '<tasks>\n<task type="auto">\n  <name>Task 1: Dig it</name>\n  <action>\n1. Mark\n2. Cut\n  </action>\n</task>\n<task>\n<name>Task 2: Fill it</name>\n</task>\n</tasks>',
    ],
    [
      'user stories',
      '{"project":"Pond","userStories":[{"id":"US-1","title":"Dig it"},{"id":"US-2","title":"Fill it"}]}',
    ],
    [
      'YAML',
      '# The pond\ntasks:\n  - title: Dig it\n  - title: Fill it\n    description: |\n      1. Hose\n      2. Wait',
    ],
    ['user stories in a fence', '```json\n{"userStories":[{"title":"Dig it"},{"title":"Fill it"}]}\n```'],
    ['YAML with no-break spaces', 'tasks:\n  - title:\u00a0Dig it\n  - title:\u00a0Fill it'],
    ['Markdown that quotes YAML', 'owner: me\n\n1. Dig it\n2. Fill it\n```yaml\nsteps:\n  - name: Pump\n```'],
    ['JSON lines in a fence', 'Here it is:\n```jsonl\n{"id":"a","title":"Dig it"}\n{"id":"b","title":"Fill it"}\n```'],
    ['a flowchart whose label compares', 'flowchart TD\n  A[Dig it] -- depth > 1 m --> B[Fill it]'],
  ])('%s', (_, text) => {
    expect(titlesOf(text)).toEqual(['Dig it', 'Fill it']);
    expect(codesOf(text)).toEqual([]);
  });

  it('takes headings that are files, and a testing section that creates one', () => {
    const text =
      '# Up\n## Output format\nA line.\n## Files to modify\n### 1. `a/b.go`\nCount.\n### 2. `a/c.go`\nPrint.\n## Testing\nCreate `a/b_test.go`.';
    expect(working(text).map((step) => step.files)).toEqual([['a/b.go'], ['a/c.go'], ['a/b_test.go']]);
  });

  it('takes no product for an id', () => {
    expect(titlesOf('- [ ] Dig it\n- [ ] PM2 is up\n- [ ] IE11 shows it')).toEqual([
      'Dig it',
      'PM2 is up',
      'IE11 shows it',
    ]);
  });

  it('completes a milestone when all its dated boxes are ticked', () => {
    const text =
      '# Up\n## Progress\n- [x] (2026-01-02) Milestone 1: Dug\n- [x] (2026-01-03) Milestone 2: Hosed\n- [ ] Milestone 2: Topped up\n## Plan of Work\n### Milestone 1: Hole\nDig.\n### Milestone 2: Water\nFill.';
    expect(working(text).map((step) => step.status)).toEqual(['completed', 'pending']);
  });

  it('takes boxes on one milestone as steps of their own', () => {
    expect(shapeOf('- [x] Milestone 1: Dig it\n- [ ] Milestone 1: Line it')).toBe('1 2<~1');
  });

  it('reads the files, the check and the goal of tagged tasks', () => {
    const plan = planOf(
      '<objective>\nKeep fish.\n</objective>\n<task>\n  <name>Dig it</name>\n  <files>a/b.ts, a/c.ts</files>\n  <verify>\n    <automated>npm test</automated>\n  </verify>\n</task>',
    );
    expect(plan).toMatchObject({
      goal: 'Keep fish.',
      steps: [{ files: ['a/b.ts', 'a/c.ts'] }],
      checks: [{ command: 'npm test' }],
    });
  });

  it('takes the goal from the context, and keeps that section', () => {
    const plan = planOf('# Up\n## Context\nThe fish have no home.\n\nMore.\n## Steps\n1. Dig it\n2. Fill it');
    expect(plan).toMatchObject({ goal: 'The fish have no home.', notes: expect.stringContaining('no home.\n\nMore.') });
  });
});

describe('a close choice', () => {
  const text =
    '# Up\n## By hand\n1. Dig it\n2. Fill it\n\n## By machine\n1. Hire a digger\n2. Order a tanker\n3. Watch them';

  it('is said, and the other reading loses no text', () => {
    expect(codesOf(text)).toEqual(['uncertain_steps']);
    const readings = readingsOf(text, titlesOf(text));
    expect(readings.filter((reading) => reading.current)).toEqual([readings[0]]);
    expect(readings.map((reading) => reading.steps)).toEqual(expect.arrayContaining([1, 2, 3]));
    for (const { id } of readings) {
      const parsed = readPlan(text, { reading: id });
      expect(parsed.findings ?? []).toEqual([]);
      for (const words of ['Dig it', 'Order a tanker']) expect(JSON.stringify(parsed)).toContain(words);
    }
  });

  it('refuses a reading that the text does not have', () => {
    expect(() => readPlan(text, { reading: '9-9-9' })).toThrow('no such reading');
  });
});

it('remarks on style only where that is asked for', () => {
  const text = '1. The hole\n2. The water';
  expect(codesOf(text, { depth: 'deep' })).toEqual([]);
  expect(previewPlan(readPlan(text, { strict: true }), { text }).findings.map(({ code }) => code)).toContain('no_goal');
});

it('says when a file was not saved as UTF-8', () => {
  const { findings } = planOf(decodePlanFile(Buffer.from('1. Dig it\n2. Open the café', 'latin1')));
  expect(findings).toMatchObject([
    { code: 'wrong_encoding', severity: 'warning', line: 2, remedy: expect.stringContaining('UTF-8') },
  ]);
});

describe('a very long text', () => {
  it('of blank lines reads as its content, with the lines of the file', () => {
    const text = `1. Dig it${'\n'.repeat(9_000_000)}2. Fill it${'\n'.repeat(100)}3. Stock it`;
    expect(readPlan(text).steps.map((step) => step.line)).toEqual([1, 9_000_001, 9_000_101]);
    expect(shapeOf(text)).toBe('1 2<~1 3<~2');
  });

  it.each([
    ['- [ ] Dig\n'.repeat(700_000), 'too_many_steps'],
    ['a\n'.repeat(600_000), 'file_too_large'],
  ])('past a limit is refused (%#)', (text, code) => {
    expect(() => readPlan(text)).toThrow(expect.objectContaining({ code }));
  });
});

it('a checkpoint between steps stays after the step that it follows', () => {
  const { steps, notes } = readPlan(
    '# Plan\n\n## Task 1: Add the store\n\nEdit it.\n\n## Checkpoint A: store\n\nHave it reviewed first.\n\n## Task 2: Add the route\n\nEdit that.\n\n## Gate design\n\nA note.\n',
  );
  expect(steps.map(({ description }) => description)).toEqual([
    expect.stringMatching(/Checkpoint A.*reviewed first/s),
    'Edit that.',
  ]);
  expect(notes).toContain('A note.');
});
