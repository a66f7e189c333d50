import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { decodePlanFile, readPlan } from '../index.ts';
import { codesOf, planOf, shapeOf } from '../testing/read.ts';

const PLAN = readFileSync('examples/orders-migration.md', 'utf8');
const REPLAN = readFileSync('examples/orders-migration-replan.md', 'utf8');
const withoutLines = ({ steps, notes, ...draft }) => ({ ...draft, steps: steps.map(({ line, ...step }) => step) });
const steps = (body) => `## Plan: Sample\n**Depth**: standard\n### Steps\n${body}`;

describe('the Markdown plan format', () => {
  it('reads every field', () => {
    const plan = planOf(PLAN);
    expect(shapeOf(PLAN)).toBe('1 2 3<1,2 4 5<3,4 6<5 7<6 8<1,7');
    expect(plan).toMatchObject({ title: 'Move orders to the new database', depth: 'deep', notes: '' });
    expect(plan.assumptions).toHaveLength(2);
    expect(plan.steps[0]).toMatchObject({ title: 'Snapshot the old database', tool: 'pg_dump', risk: null });
    expect(plan.steps.filter((step) => step.irreversible).map((step) => step.id)).toEqual(['6', '8']);
    expect(plan.flags.map(({ kind, step }) => [kind, step])).toEqual([
      ['environment', undefined],
      ['input', undefined],
      ['irreversible', '8'],
    ]);
  });

  it('reads a re-plan, leaving unstated what it does not say', () => {
    const draft = readPlan(REPLAN);
    expect(draft.partial).toBe(true);
    expect(draft.steps.map(({ id, status }) => [id, status])).toEqual([
      ['1', 'completed'],
      ['2', 'completed'],
      ['3', 'failed'],
      ['3b', undefined],
      ['5', undefined],
    ]);
    expect(draft.steps[2]).toEqual({
      id: '3',
      title: 'Copy the order rows',
      status: 'failed',
      failure: 'order_notes has no primary key',
      line: expect.any(Number),
    });
    expect(draft.steps[3]!.replaces).toBe(2);
    expect(draft.steps[4]!.dependsOn).toEqual([3, '4']);
  });

  it.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['tabs', (text) => text.replace(/^ *- /gm, '\t-\t')],
    ['other bullets', (text) => text.replace(/^ *- /gm, '• ')],
    ['stars', (text) => text.replace(/^ *- /gm, '   * ')],
    ['en dashes', (text) => text.replaceAll('—', '–')],
    ['hyphens', (text) => text.replaceAll('—', '-')],
    ['bold labels', (text) => text.replace(/- (Depends on|Risk|Tool\/skill):/g, '- **$1:**').replaceAll('**:', ':**')],
    ['underscores', (text) => text.replaceAll('**', '__')],
    ['no bold', (text) => text.replaceAll('**', '')],
    ['bold names', (text) => text.replace(/^( *\d+b?\. )(.*?) —/gm, '$1**$2** —')],
    [
      'capitals',
      (text) =>
        text.replace(/Depends on|steps? (?=\d)|Steps|Flags|Plan|Goal|Risk|none|deep/g, (word) =>
          /^Step /.test(word) ? word : word.toUpperCase(),
        ),
    ],
    ['brackets after numbers', (text) => text.replace(/^( *\d+b?)\. /gm, '$1) ')],
    ['blank lines', (text) => text.replaceAll('\n', '\n\n')],
    ['chat text', (text) => `Sure, here it is:\n\n1. I read the code\n2. I wrote a plan\n\n${text}`],
    ['a title above', (text) => `# Notes for Tuesday\n\n${text}`],
    ['a fence around it', (text) => `Here it is:\n\n\`\`\`markdown\n${text}\`\`\`\n`],
  ])('is the same with %s', (_, change) => {
    for (const text of [PLAN, REPLAN])
      expect(withoutLines(readPlan(change(text)))).toEqual(withoutLines(readPlan(text)));
  });

  it('is the same in every encoding', () => {
    const utf16 = Buffer.from(`\ufeff${PLAN}`, 'utf16le');
    const files = [Buffer.from(PLAN), Buffer.from(`\ufeff${PLAN}`), utf16, Buffer.from(utf16).swap16()];
    for (const bytes of files) expect(decodePlanFile(bytes)).toBe(PLAN);
    expect(decodePlanFile(Buffer.from('1. Café', 'latin1'))).toBe('1. Caf\ufffd');
    expect(() => decodePlanFile(Buffer.from(PLAN, 'utf16le'))).toThrow('NUL');
  });

  it('reports faults in the references', () => {
    const text = steps('1. Add a — x\n- Depends on: step 2\n2. Add b\n- Depends on: step 1, step 9\n2. Add c');
    expect(codesOf(text)).toEqual(expect.arrayContaining(['cycle', 'unknown_dependency', 'duplicate_id']));
  });

  it('keeps a wait on something outside the plan', () => {
    const [, step] = planOf(steps('1. Draft it\n2. Sign it\n- Depends on: step 1, approval from legal')).steps;
    expect(step).toMatchObject({ dependsOn: ['1'], waitsFor: 'approval from legal' });
  });

  it.each([
    ['- Risk: cannot be undone', true],
    ['- Risk: IRREVERSIBLE: no backup exists', true],
    ['- Risk: no backup, irreversible', true],
    ['- Irreversible: yes', true],
    ['### Flags\n- Irreversible steps requiring confirmation: 1', true],
    ['### Flags\n- Irreversible: steps 1 and 2', true],
    ['### Flags\n- Moving the files is fine; "Move the files" is irreversible', true],
    ['- Risk: not irreversible', false],
    ["- Risk: this isn't irreversible", false],
    ['### Flags\n- Irreversible steps: none', false],
    ['### Flags\n- Step 1 is not irreversible', false],
  ])('takes %j as irreversible: %s', (lines, irreversible) => {
    expect(planOf(steps(`1. Move the files\n${lines}`)).steps[0]!.irreversible).toBe(irreversible);
  });
});
