import { describe, expect, it } from 'vitest';
import { readPlan } from './index.ts';

const markdown = (head, tail = '') =>
  `## Plan: Tidy\n**Goal**: A tidy shop\n${head}\n### Steps\n1. Prepare\n- Depends on: none\n2. Carry on\n${tail}\n`;
const json = (members, step = {}) =>
  JSON.stringify({ steps: [{ title: 'Prepare' }, { title: 'Carry on', ...step }], ...members });
const flagged = (flag) => json({ flags: [{ kind: 'irreversible', text: 'Take care', ...flag }] });
const marksOf = (text) => readPlan(text).steps.map((step) => step.irreversible === true);

describe('a step that its file calls irreversible', () => {
  it.each([
    markdown('', '- Reversible: no'),
    markdown('', '- **Reversible:** No, the mail is out'),
    markdown('', '- Depends on: step 1 | Tool: mailer | Risk: irreversible'),
    markdown('', '### Flags\n- Take care {irreversible, step 2}'),
    '- [ ] Prepare\n- [ ] Carry on\n  - Owner: support · Irreversible: yes\n',
    'Task,Depends on,Reversible\nPrepare,,yes\nCarry on,1,no\n',
    json({}, { reversible: false }),
    json({ flags: ['Step 2 is irreversible'] }),
    flagged({ step: 2 }),
    flagged({ step: 'step 2' }),
    flagged({ step: 'Carry on' }),
    flagged({ steps: [2] }),
    flagged({ text: 'Step 2 sends the mail' }),
  ])('is marked in %j', (text) => expect(marksOf(text)).toEqual([false, true]));

  it.each([
    markdown('', '- Reversible: yes'),
    markdown('', '- Reversible: no problem'),
    markdown('', '- Tool: mailer | Risk: not irreversible'),
    markdown('', '- Irreversible: no\n### Flags\n- Take care {irreversible, step 2}'),
    json({}, { reversible: true }),
    flagged({ kind: 'input', step: 2 }),
  ])('is not found in %j', (text) => expect(marksOf(text)).toEqual([false, false]));
});

describe('a plan that its file calls deep', () => {
  it.each([
    markdown('**Depth**: standard → deep'),
    markdown('### Depth\ndeep'),
    markdown('**Owner**: support | **Depth**: deep'),
    markdown('**Planning depth**: deep'),
    markdown('**Depth**: deep\n**Depth**: light'),
    JSON.stringify({ depth: 'deep', plan: { steps: ['Prepare'] } }),
  ])('is deep in %j', (text) => expect(readPlan(text).depth).toBe('deep'));

  it('is not one that only mentions the word', () => {
    expect(readPlan(markdown('**Depth**: standard, as nothing here is deep')).depth).toBe('standard');
  });
});

const STEPS = '1. Take a backup\n2. Move the orders\n3. Switch the reads\n4. Retire the old store\n';
const shapes = {
  native: (more) => `## Plan: Move\n**Depth**: standard\n\n### Steps\n${STEPS}\n${more}\n`,
  free: (more) => `# Move\n\n## Steps\n${STEPS}\n${more}\n`,
  headings: (more) => `# Move\n\n${STEPS.replace(/^(\d)\. (.*)/gm, '### Step $1: $2\nSome detail.\n')}\n${more}\n`,
  table: (more) => `# Move\n\n| # | Task |\n|---|---|\n${STEPS.replace(/^(\d)\. (.*)/gm, '| $1 | $2 |')}\n${more}\n`,
};
const held = ({ steps }) => steps.flatMap((step, at) => (step.irreversible ? at + 1 : []));
const warnings = ({ findings = [] }) => findings.filter(({ code }) => code === 'unmatched_irreversible');

describe.each(Object.entries(shapes))('a list of irreversible steps in a %s plan', (_, plan) => {
  it.each([
    ['### Irreversible steps\n- Step 2\n- Step 4', [2, 4]],
    ['## ⚠️ Irreversible Steps\n- Step 2: the rows are rewritten\n- Step 4 — after the backup in step 1', [2, 4]],
    ['###### Irreversible\nSteps 2-4', [2, 3, 4]],
    ['## Irreversible actions\nThese cannot be undone:\n\n1. Retire the old store\n2. Move the orders', [2, 4]],
    ['## Irreversible steps\n2. the move\n4. the end', [2, 4]],
    ['## Irreversible steps\n- [ ] Step 2\n- [ ] Step 4', [2, 4]],
    ['**Irreversible steps**\n- 2 (rewrites rows)\n- **Retire the old store**: it is gone', [2, 4]],
    ['**Irreversible steps:** 2 and 4', [2, 4]],
    ['Steps requiring confirmation:\n- Step 2\n  - See step 1 for the backup\n- retire old store', [2, 4]],
    ['## Approval gates\n| Step | Why |\n|---|---|\n| 2 | Rewrites rows |\n| 4 | Gone for good |', [2, 4]],
    ['## Point of no return\nStep 4. Steps 1-3 can be undone.', [4]],
    ['## Destructive operations\n- Step 4\n- Step 1 is not irreversible', [4]],
    ['## Notes\n> **Warning:** step 4 cannot be undone, but step 2 is fine.', [4]],
    ['## Risks\n- Steps 2 and 4 need your approval before they run.', [2, 4]],
    ['## Notes\nThe last step is irreversible.', [4]],
    ['## Flags\n- Step 3 requires confirmation', [3]],
    ['## Safety\n| Step | Reversible? |\n|---|---|\n| 1 | Yes |\n| 4 | No |', [4]],
    ['## Irreversible steps\nNone.', []],
    ['## Irreversible steps\n- None — step 4 keeps a copy', []],
    ['**Irreversible steps:** none', []],
    ['## Notes\nNo confirmation needed for step 2. Step 3 does not require approval.', []],
  ])('%j holds %j', (more, expected) => {
    const draft = readPlan(plan(more));
    expect(draft.steps).toHaveLength(4);
    expect(held(draft)).toEqual(expected);
    expect(warnings(draft)).toEqual([]);
  });

  it('warns of each entry that names no step', () => {
    const draft = readPlan(plan('## Irreversible steps\n- Step 2\n- Step 9\n- Telling the press'));
    expect(held(draft)).toEqual([2]);
    expect(warnings(draft).map(({ message }) => /"(.*)"/.exec(message)[1])).toEqual(['Step 9', 'Telling the press']);
  });
});

describe('a list of irreversible steps', () => {
  it.each([
    '# Move\n## Safe steps\n1. Prepare\n## Irreversible steps\n2. Carry on\n',
    '# Move\n## Preparation\n- [ ] Prepare\n## Irreversible\n- [ ] Carry on\n',
  ])('keeps the steps that stand only there, in %j', (text) => {
    const { steps } = readPlan(text);
    expect(steps.filter((step) => step.irreversible).map((step) => step.title)).toEqual(['Carry on']);
  });

  it.each([
    '# Move\n## Irreversible steps\n- Step 2\n## Steps\n1. Prepare\n2. Carry on\n',
    '# Move\n### Step 1: Prepare\n### Step 2: Carry on\n**Irreversible actions:**\n- The mail goes out\n',
    '# Move\n| Key | Value |\n|---|---|\n| Irreversible steps | 2 |\n## Steps\n1. Prepare\n2. Carry on\n',
    '---\nirreversible_steps: [2]\n---\n1. Prepare\n2. Carry on\n',
    '---\nname: Move\ntodos:\n  - id: a\n    content: Prepare\n  - id: b\n    content: Carry on\n---\n## Irreversible\n- Carry on\n',
    '1. Prepare\n\n**⛔ STOP: wait for my approval before continuing.**\n\n2. Carry on\n',
    '1. Prepare\n2. Carry on\n\nOnly #2 is irreversible.\n',
    '1. Prepare\n2. Carry on\n## Rollback\n- Step 1: delete the copy.\n- Step 2: no rollback possible.\n',
    '1. Prepare\n2. Drop the old view\n## Irreversible steps\n- Dropping old views\n',
    json({ irreversibleSteps: [2] }),
    json({ requires_confirmation: ['Carry on'] }),
    json({ risks: [{ risk: 'Step 2 cannot be undone' }] }),
  ])('is read from %j', (text) => expect(marksOf(text)).toEqual([false, true]));
});

describe('a safeguard in any field of a step', () => {
  it.each([
    ...[
      '- Risk: requires confirmation',
      '- Risk: high, needs explicit user approval',
      '- Requires confirmation: yes\n- Irreversible: no',
      '- **Approval:** required',
      '- Sign-off: needed from the owner',
      '- Note: this cannot be undone',
      '- ⚠️ Ask me before running this',
      '- Do not run without sign-off',
      '- Rollback: not possible',
      '- Reversibility: none',
      '- Destructive: yes',
      '- This is a destructive operation and cannot be rolled back.',
      '- Tool: psql (needs approval)',
      '- Waits for: human approval',
      '   > **Warning:** the rows are irreversibly lost',
    ].map((line) => markdown('', line)),
    '1. Prepare\n2. Carry on (requires confirmation)\n',
    '1. Prepare\n2. [NEEDS APPROVAL] Carry on\n',
    '1. Prepare\n2. Carry on — destructive, cannot be undone\n',
    '### Step 1: Prepare\n### Step 2: Carry on\n| Field | Value |\n|---|---|\n| Reversible | No |\n',
    'Task,Irreversible,Needs approval\nPrepare,no,no\nCarry on,no,yes\n',
    'flowchart TD\n  A[Prepare] --> B["Carry on (irreversible)"]\n',
    '1. Prepare\n2. Carry on [HUMAN APPROVAL]\n',
    '1. Prepare\n2. Carry on. This is permanent.\n',
    json({}, { risk: { level: 'high', reversible: false } }),
    json({}, { needsConfirmation: true }),
    'flowchart TD\n  A[Prepare] --> B[Carry on]:::irreversible\n',
    json({}, { requires_approval: true }),
    json({}, { description: 'Moves the rows. This is irreversible.' }),
    json({}, { tags: ['database', 'irreversible'] }),
  ])('holds the step in %j', (text) => expect(marksOf(text)).toEqual([false, true]));

  it.each([
    ...[
      '- Risk: no confirmation needed',
      "- Risk: low, doesn't require approval",
      '- Risk: no human approval required',
      '- Requires confirmation: no',
      '- Approval: not required',
      '- Approval required? No',
      '- Confirmation: None',
      '- Confirm: required fields are checked',
      '- Rollback: none needed',
      '- Add a dialog that requires confirmation before deleting',
      '- Show the text "This cannot be undone"',
      '- Done when: deleting requires confirmation',
      '- Irreversible migrations get a warning in the log',
    ].map((line) => markdown('', line)),
    '1. Prepare\n2. Require approval for merges to main\n',
    json({}, { needsConfirmation: false }),
    json({}, { risk: { level: 'low', irreversible: false } }),
  ])('holds nothing in %j', (text) => expect(marksOf(text)).toEqual([false, false]));
});

describe('what a plan says of itself outside a labelled line', () => {
  const list = '\n\n## Steps\n1. Prepare\n2. Carry on\n';

  it.each([
    `# Move\n| Field | Value |\n|---|---|\n| Depth | deep |${list}`,
    `# Move\n| **Depth** | \`deep\` |\n|---|---|\n| Owner | support |${list}`,
    `# Move\n| Owner | Depth | Date |\n|---|---|---|\n| support | Deep | Monday |${list}`,
    `# Move\nDepth — 🔴 **deep**${list}`,
    `# Move\n**Depth**\ndeep${list}`,
    `# Move (depth: deep)${list}`,
    `# Plan: Move [DEEP]${list}`,
    `# Move\nThis is a **deep** plan, as it touches billing.${list}`,
    `# Move\n**Requires approval:** yes${list}`,
    `---\ndepth: light\n---\n# Move\nDepth: deep${list}`,
    '# Move\n### Step 1: Prepare\n### Step 2: Carry on\n\n**Depth:** deep\n',
    json({ metadata: { depth: 'deep' } }),
    `<!-- depth: deep -->\n# Move${list}`,
    `# Move\n- Mode: deep${list}`,
    `# Move\nPlease do not start until I have approved this plan.${list}`,
    json({ config: { depth: 'deep' } }),
    json({ planning_depth: 'deep' }),
  ])('makes %j deep', (text) => expect(readPlan(text).depth).toBe('deep'));

  it.each([
    `# Move\n| Option | Value |\n|---|---|\n| Copy | deep |${list}`,
    `# Plan: Add deep links\nThe crawl depth is deep enough.${list}`,
    `# Move\n**Requires approval:** no${list}`,
  ])('leaves %j as it is', (text) => expect(readPlan(text).depth).toBeUndefined());

  it('gives its other fields from a table too', () => {
    const table = '| Key | Value |\n|---|---|\n| Goal | A tidy shop |\n| Depth | light |\n| Max attempts | 2 |';
    expect(readPlan(`# Move\n${table}${list}`)).toMatchObject({ goal: 'A tidy shop', depth: 'light', maxAttempts: 2 });
  });
});
