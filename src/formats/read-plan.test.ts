import { existsSync, readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Problem } from '../plan/model/problem.ts';
import { decodePlanFile, readPlan, writePlan } from './index.ts';
import { corpusFiles, scoreFile } from './testing/corpus-score.ts';
import { codesOf, planOf, shapeOf } from './testing/read.ts';

const ANSWER = readFileSync('examples/rate-limit.answer.txt', 'utf8');
const json = JSON.stringify;

function refusal(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof Problem) return { code: error.code, ...error.extra };
    throw error;
  }
}

describe('decompose JSON', () => {
  const risks = [{ risk: 'a' }, { risk: 'b' }];
  const sub_problems = [
    { title: 'Add b', depends_on: ['Add a'] },
    { title: 'Add a', depends_on: [] },
  ];
  const sound = { sub_problems, apis: [], risks, files_affected: [], order: ['Add a', 'Add b'], estimated_loc: 500 };

  it.each([
    ['prose and a fence', ANSWER],
    ['trailing commas', ANSWER.replace(/([\]}\d])(\n\s*[\]}])/g, '$1,$2')],
    ['curly quotes', ANSWER.replace(/"([^"]*)"/g, '“$1”')],
    ['a draft before it', `<think>{"sub_problems": [{"title": "x"}]}</think>\n1. First\n2. Second\n${ANSWER}`],
  ])('is found with %s', (_, text) => {
    expect(shapeOf(text)).toBe('1 2<1 3<1 4<2,3');
    expect(planOf(text)).toMatchObject({
      estimatedLoc: 620,
      apis: [{ versionRequirement: 'redis-py 5+' }],
      risks: [{ severity: 'high' }, {}],
    });
    expect(codesOf(text)).toContain('too_large');
  });

  it('is refused wherever it is cut off', () => {
    for (let end = ANSWER.indexOf('sub_problems') + 'sub_problems": ['.length; end <= ANSWER.lastIndexOf('}'); end++) {
      expect(
        refusal(() => readPlan(ANSWER.slice(0, end))),
        ANSWER.slice(0, end),
      ).toEqual({ code: 'unreadable_file', line: expect.any(Number) });
    }
  });

  it('follows its order', () => {
    expect(readPlan(json(sound), { strict: true }).steps.map((step) => step.title)).toEqual(['Add a', 'Add b']);
  });

  it.each([
    ['order_not_topological', { order: ['Add b', 'Add a'] }],
    ['order_not_topological', { order: ['Add a'] }],
    ['missing_keys', { apis: undefined }],
    ['too_few_risks', { risks: [] }],
    ['too_large', { estimated_loc: 501 }],
    ['sub_problem_count', { sub_problems: sub_problems.slice(1), order: ['Add a'] }],
  ])('reports %s, and refuses it when strict', (code, change) => {
    const text = json({ ...sound, ...change });
    expect(codesOf(text)).toContain(code);
    expect(refusal(() => readPlan(text, { strict: true }))).toEqual({ code: 'strict_check_failed', codes: [code] });
  });
});

describe('the other formats', () => {
  const issue = (id, dependencies = []) =>
    json({ id, title: id, status: 'open', issue_type: 'task', assignee: 'someone@example.com', dependencies });
  const tasks = [
    { id: 1, title: 'A', dependencies: [] },
    {
      id: 2,
      title: 'B',
      dependencies: [1],
      subtasks: [
        { id: 1, title: 'C' },
        { id: 2, title: 'D', dependencies: [1] },
        { id: 3, title: 'E', dependencies: ['2.2'] },
      ],
    },
  ];

  it.each([
    ['mission', readFileSync('examples/kitchen.mission.json', 'utf8'), '1 2<~1 3<~2'],
    ['json', json({ steps: ['Add a', { title: 'Add b', depends_on: [1] }] }), '1 2<1'],
    [
      'openclaw',
      json({
        title: 'T',
        items: [{ content: 'A', status: 'failed' }, { content: 'B' }, { content: 'C', blockedBy: [0] }],
      }),
      '1 2 3<1',
    ],
    [
      'openclaw',
      json({
        name: 'plan_write',
        input: {
          title: 'T',
          items: [
            { id: 't1', content: 'A' },
            { id: 't2', content: 'B' },
          ],
        },
      }),
      't1 t2<~t1',
    ],
    ['taskmaster', json({ tasks }), '1 2<1 2.1@2 2.2<2.1@2 2.3<2.2@2'],
    ['taskmaster', json({ feature: { tasks, metadata: {} } }), '1 2<1 2.1@2 2.2<2.1@2 2.3<2.2@2'],
    [
      'beads',
      [
        issue('e'),
        issue('a', [
          { depends_on_id: 'e', type: 'parent-child' },
          { depends_on_id: 'b', type: 'blocks' },
        ]),
        issue('b', [{ depends_on_id: 'a', type: 'related' }]),
      ].join('\n'),
      'e a<b@e b',
    ],
    [
      'mermaid',
      'flowchart LR\n  subgraph g [Build]\n  a-1([One]) -- then --> b{Two} -->|ok| c\n  end\n  c-->d["Four (4)"] & e; e ==> f',
      'g a-1@g b<a-1@g c<b@g d<c e<c f<e',
    ],
    ['csv', 'ID,Task,Depends on\n1,Add a,\n2,"Add ""b""\nnow",1\n3,Add c,"1, 2"\n,,\n', '1 2<1 3<1,2'],
    ['csv', 'Launch;;\n;;\nTask Name;Predecessors;Done\nAdd a;;TRUE\nAdd b;1FS+2d;FALSE', '1 2<1'],
    ['csv', 'ID,Task,Depends on\n1.0,Add a,\n2.0,Add b,1', '1 2<1'],
    ['csv', 'Phase\tTask\nBuild\tAdd a\n\tAdd b', '1 2@1 3<~2@1'],
  ])('reads %s', (format, text, shape) => {
    expect([readPlan(text).format, shapeOf(text)]).toEqual([format, shape]);
  });

  it('keeps unknown members as text, but no chat ids or addresses', () => {
    const saved = {
      version: '1',
      sessionId: 'secret',
      telegram: { chatId: 'secret' },
      items: [{ content: 'A', agentTask: 'Look it up' }],
    };
    expect(readPlan(json(saved)).steps[0]!.description).toBe('**Agent task:** Look it up');
    expect(json([readPlan(json(saved)), readPlan(issue('a'))])).not.toMatch(/secret|example/);
  });
});

describe('refusals', () => {
  it('name the cause and the line', () => {
    expect(refusal(() => decodePlanFile(Buffer.from('\ufeff \n')))).toEqual({ code: 'empty_file' });
    expect(refusal(() => decodePlanFile(Buffer.from('%PDF-1.7')))).toEqual({ code: 'binary_file' });
    expect(refusal(() => decodePlanFile(Uint8Array.from({ length: 999 }, (_, at) => at * 7)))).toEqual({
      code: 'binary_file',
    });
    expect(refusal(() => readPlan('{"version": "2.0.0", "tasks": [{"label": "build"}]}'))).toEqual({
      code: 'unreadable_file',
      line: 1,
    });
    expect(refusal(() => readPlan('{"id":"a","title":"A"}\n{"id":'))).toEqual({ code: 'unreadable_file', line: 2 });
    expect(refusal(() => readPlan('ID,Task\n1,Add a\n2,"Add b'))).toEqual({ code: 'unreadable_file', line: 3 });
  });

  it('stop ranges that stand for millions of dependencies', () => {
    const text = Array.from({ length: 3000 }, (_, at) => `${at + 1}. Add it\n- Depends on: all of the above`).join(
      '\n',
    );
    expect(refusal(() => readPlan(text))).toEqual({ code: 'too_many_dependencies' });
  });
});

it('reads or refuses any damaged file, and never crashes', () => {
  const examples = readdirSync('examples')
    .filter((name) => /\.(md|json|txt)$/.test(name))
    .map((name) => readFileSync(`examples/${name}`, 'utf8'));
  const seeds = [
    ...examples,
    writePlan(planOf(examples[0]), 'mermaid'),
    'ID,Task,Depends on,Parent\n1,Add a,,2\n2,Add b,1,1\n',
    '---\nname: A\ntodos:\n  - id: a\n    content: B\n---\n## Phase 1: A\n- [ ] 1. Add a\n  - [x] 1.1 Add b\n## Dependencies\n1 → 1.1\n| Task | Deps |\n|-|-|\n| 1 | 1.1 |',
  ];
  const pieces = fc.constantFrom(
    '',
    ...'\n"{}[],:|#*`-\\\t',
    '```\n',
    '\n- [ ] ',
    '\n## Task 1',
    '\n1. ',
    'null',
    '[[',
    '\n- In group: step 1\n',
    '&a *a',
    '__proto__',
  );
  const edits = fc.array(fc.tuple(fc.nat(2000), fc.nat(30), pieces), { maxLength: 8 });
  const property = fc.property(fc.constantFrom(...seeds), edits, (seed, changes) => {
    const text = changes.reduce(
      (all, [at, cut, piece]) => all.slice(0, at % seed.length) + piece + all.slice((at % seed.length) + cut),
      seed,
    );
    expect(refusal(() => expect(planOf(text).source.text).toBe(text))?.code ?? 'read').toMatch(
      /^(read|unreadable_file|empty_file)$/,
    );
  });
  fc.assert(property, { seed: 11, numRuns: Number(process.env.RUNS ?? 1500) });
});

describe.runIf(existsSync('../shared/corpus/manifest.json'))('real plans', () => {
  it('match their labels, with hardly a step held by inference', () => {
    const scores = corpusFiles('../shared/corpus').map((file) => ({ file: file.label.file, ...scoreFile(file) }));
    const wrong = scores.filter(
      (score) => !score.stepsRight || !score.doneRight || score.missed.length + score.invented.length > 0,
    );
    expect(wrong.map((score) => score.file)).toEqual([]);
    expect(scores.flatMap((score) => score.gated).length).toBeLessThan(
      scores.reduce((sum, score) => sum + score.steps, 0) * 0.02,
    );
  });

  it('keep all their words, and their content when every box is ticked', () => {
    const contentOf = (text) => json(readPlan(text), (key, value) => (key === 'status' ? undefined : value));
    for (const { label, text } of corpusFiles('../shared/corpus').filter(({ label }) => label.file.endsWith('.md'))) {
      const kept = contentOf(text).toLowerCase();
      const lost = new Set(
        text
          .toLowerCase()
          .match(/[a-z]{7,}/g)
          ?.filter((word) => !kept.includes(word)),
      );
      expect(
        [...lost].filter(
          (word) =>
            !/^(?:depend|blocked|complet|pending|content|overview|isproject|criteria|success|accept|nothing|object|definition|implementation|checkpoint|detailed)/.test(
              word,
            ),
        ),
        label.file,
      ).toEqual([]);
      if (!text.includes('```markdown'))
        expect(contentOf(text.replaceAll('- [ ]', '- [x]')), label.file).toBe(contentOf(text));
    }
  });
});
