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
