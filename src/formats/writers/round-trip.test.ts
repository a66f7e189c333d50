import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readPlan, writePlan } from '../index.ts';
import { planOf, shapeOf } from '../testing/read.ts';

const PIECES = [
  ...[
    'Copy rows',
    'x',
    ' ',
    '\n',
    '\n\n',
    '\r',
    '\t',
    ' — ',
    ' - ',
    '"',
    '\\',
    '*',
    '**',
    '_',
    '`',
    '```',
    '~~',
    '#',
    '## Steps',
    '|',
    '>',
    ';',
    ',',
  ],
  ...[
    '- ',
    '1. ',
    '3b. ',
    '[x] ',
    '[P]',
    '✅',
    ' completed',
    '(done)',
    '[FAILED: no]',
    ']',
    '→ pivoted to step 1',
    'none',
    ':',
    '}',
    '{other}',
  ],
  ...[
    'Depends on: step 1',
    'Task 2: ',
    'T001 ',
    'step 2',
    'irreversible',
    '<!--',
    '-->',
    '%%',
    '&amp;',
    '<br>',
    '依赖',
    '“',
    '\u2028',
    '---',
    '**Goal**: ',
    '{"sub_problems": [',
  ],
];
const text = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(''));
const words = text.filter((value) => value.trim() !== '');
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const ID_STYLES = [
  ['1', '2', '2b', '3', '10'],
  ['T001', 'T002', '1.1', '1', '4'],
  ['set-up', 'a b', 'x"y', 'end', 'Phase 1'],
];

const plans = (grouped) =>
  fc
    .record({
      ids: fc.constantFrom(...ID_STYLES),
      title: words,
      goal: maybe(words),
      doneWhen: maybe(words),
      notes: maybe(words),
      assumptions: fc.array(words, { maxLength: 2 }),
      depth: fc.constantFrom('light', 'standard', 'deep'),
      maxSteps: maybe(fc.integer({ min: 5, max: 9 })),
      estimatedLoc: maybe(fc.nat(900)),
      flags: fc.array(
        fc.record({ kind: fc.constantFrom('input', 'other', 'irreversible'), text: words, on: maybe(fc.constant(0)) }),
        { maxLength: 2 },
      ),
      risks: fc.array(fc.record({ risk: text, mitigation: text, severity: fc.constantFrom('high', '') }), {
        maxLength: 2,
      }),
      apis: fc.array(fc.record({ name: text, versionRequirement: text, purpose: text }), { maxLength: 1 }),
      files: fc.array(fc.record({ path: text, changeType: text }), { maxLength: 1 }),
      steps: fc.array(
        fc.record({
          title: words,
          description: maybe(text),
          tool: maybe(words),
          risk: maybe(words),
          doneWhen: maybe(words),
          waitsFor: maybe(words),
          failure: maybe(words),
          irreversible: maybe(fc.constant(true)),
          status: fc.constantFrom('pending', 'in_progress', 'completed', 'failed', 'cancelled'),
          link: fc.constantFrom('dependsOn', 'none', ...(grouped ? ['impliedDependsOn', 'parent', 'replaces'] : [])),
        }),
        { minLength: 1, maxLength: 5 },
      ),
    })
    .map(({ ids, steps, flags, ...fields }) => {
      const linked = steps.map(({ link, ...step }, at) => ({
        ...step,
        ...(grouped ? {} : { title: `${step.title}${at}` }),
        id: ids[at],
        dependsOn: [],
        ...(at > 0 && link !== 'none' && { [link]: /On$/.test(link) ? [ids[at - 1]] : ids[at - 1] }),
      }));
      return planOf(
        JSON.stringify({
          ...fields,
          steps: linked,
          flags: flags.map(({ on, ...flag }) => ({ ...flag, step: ids[on] })),
        }),
      );
    });

function contentOf({ source, findings, seq, steps, status, holds, ...plan }) {
  return { ...plan, steps: steps.map(({ irreversibleReason, ...step }) => step) };
}

describe('reading what was written gives the same plan', () => {
  it.each(['markdown', 'json', 'mermaid', 'decompose-json'])('%s', (format) => {
    const property = fc.property(plans(format !== 'decompose-json'), (plan) => {
      const written = writePlan(plan, format);
      expect(contentOf(planOf(written)), written).toEqual(contentOf(plan));
    });
    fc.assert(property, { seed: 7, numRuns: Number(process.env.RUNS ?? 300) });
  });
});

describe('what is written', () => {
  it('marks a re-plan as the Markdown format does', () => {
    const written = writePlan(
      planOf(readFileSync('examples/orders-migration-replan.md', 'utf8').replace(/ \(updated.*/, '')),
      'markdown',
    );
    expect(written).toContain('3. Copy the order rows [FAILED: order_notes has no primary key] → pivoted to step 3b');
    expect(written).toContain('apply the migrations to the new cluster ✅ completed');
  });

  it('gives decompose JSON a valid order and no groups', () => {
    const plan = planOf(
      '## Phase 1: Base\n- [ ] T001 Make it\n- [ ] T002 Check it\n## Phase 2: End\n- [ ] T003 Check it',
    );
    const written = writePlan(plan, 'decompose-json');
    expect(JSON.parse(written).order).toEqual(['Make it', 'Check it', 'Check it (T003)']);
    expect(shapeOf(written)).toBe('T001 T002<T001 T003<T001,T002');
    expect(readPlan(written).findings).toEqual([]);
  });
});
