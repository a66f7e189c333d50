import { expect, test } from 'vitest';
import { AGENT, REVIEWER, Scene } from '../plan/testing/scene.ts';
import { idOf } from '../plan/views/plan-view.ts';
import { observe } from './observe.ts';
import { NEW_RUN } from './run-state.ts';
import { indexOf } from './step-index.ts';
import { symbolsIn } from './symbols.ts';

const PLAN = `# Coupons

### 1. Store coupons
Add a \`couponCode\` column in \`src/db/schema.ts\`.

### 2. Apply the discount
In \`src/cart.ts\`, add \`applyCoupon\`, and change \`totalOf\` to call it.

### 3. Round to whole cents
In \`src/cart.ts\`, add \`roundCents\`.

### 4. Translate the messages
Add each language under \`locales/\`.

### 5. Migrate the local database
Run \`npm run db:migrate\`.
`;

/** Each call gives "step basis", or "none". */
function agentOn(plan = PLAN) {
  const scene = new Scene(plan);
  let run = NEW_RUN;
  const call = ({ paths = [], changes = true, worker = null, said, ...clues }: any) => {
    const start = {
      type: 'start',
      key: 'k',
      callId: null,
      tool: 'Tool',
      summary: '',
      paths,
      changes,
      worker,
      clues,
    } as const;
    const [, entry]: any[] = [start, { type: 'end', key: 'k', outcome: 'ok', said } as const].map((observation) => {
      const change = observe(scene.state, run, observation, '2026-01-01T00:00:00.000Z');
      scene.as(AGENT, { type: 'observe', events: change.events });
      run = change.run;
      return change.entries[0];
    });
    return entry.step ? `${idOf(scene.state, entry.step)} ${entry.basis}` : 'none';
  };
  return { scene, call, edit: (path, more = {}) => call({ paths: [path], ...more }) };
}

test.each([
  ['its file', 'src/db/schema.ts', {}, '1 inferred'],
  ['the first of the steps that plan its file', 'src/cart.ts', {}, '2 inferred'],
  ['the names that it edits', 'src/cart.ts', { symbols: ['roundCents', 'lineItems'] }, '3 inferred'],
  ['what the agent said', 'src/cart.ts', { said: 'Now the rounding of cents.' }, '3 inferred'],
  ['a number that the agent said', 'src/cart.ts', { said: '**Step 3:**' }, '3 inferred'],
  [
    'what is ahead, and not what is done',
    'src/cart.ts',
    { said: 'The discount is applied, so step 2 is done. Rounding follows.' },
    '3 inferred',
  ],
  ['a to-do in other words', 'src/cart.ts', { todos: ['Rounding of cents'] }, '3 todo'],
  ['a to-do, for a file that no step plans', 'src/money.ts', { todos: ['Round the cents'] }, '3 todo'],
  [
    'its file, against a to-do that was left in progress',
    'src/db/schema.ts',
    { todos: ['Round the cents'] },
    '1 inferred',
  ],
  ['the folder that a step names', 'locales/de.json', {}, '4 inferred'],
  ['the file that it tests', 'test/schema.test.ts', {}, '1 inferred'],
  ['the names that a caller uses', 'src/checkout.ts', { symbols: ['applyCoupon', 'totalOf'] }, '2 inferred'],
  ['nothing, for notes that only describe the work', 'CHANGELOG.md', { symbols: ['applyCoupon', 'totalOf'] }, 'none'],
  ['nothing, for a to-do that no step has', 'src/auth.ts', { todos: ['Upgrade the linter'] }, 'none'],
])('an edit goes by %s', (_, path, clues, expected) => {
  expect(agentOn().edit(path, clues)).toBe(expected);
});

test('order chooses among steps that fit, and never gives a step to a file that fits none', () => {
  const { edit } = agentOn();
  edit('src/cart.ts', { said: 'Step 3 first.' });
  expect(edit('src/cart.ts')).toBe('3 inferred');
  expect(edit('src/auth.ts', { said: 'Let me switch this off.', symbols: ['requireLogin'] })).toBe('none');
  edit('src/db/schema.ts');
  expect(edit('src/cart.ts', { symbols: ['applyCoupon'] })).toBe('2 inferred');
});

test('a command goes by what it writes or by the step that quotes it, and a read by its file', () => {
  const { call } = agentOn();
  expect(call({ command: 'sed -i s/a/b/ src/db/schema.ts', paths: ['src/db/schema.ts'] })).toBe('1 inferred');
  expect(call({ command: 'cd . && npm run db:migrate 2>&1 | tail' })).toBe('5 inferred');
  expect(call({ command: 'npm run lint' })).toBe('none');
  expect(call({ paths: ['src/db/schema.ts'], changes: false })).toBe('1 inferred');
  expect(call({ paths: ['locales/de.json'], changes: false })).toBe('none');
});

test("a reported step outweighs every clue, and a sub-agent's own comes first", () => {
  const { scene, edit } = agentOn(
    JSON.stringify({ steps: ['a', 'b', 'c'].map((id) => ({ id, title: `Write ${id}1.ts`, dependsOn: [] })) }),
  );
  scene.as(AGENT, { type: 'start', step: 'a' });
  scene.as(AGENT, { type: 'start', step: 'b', worker: 'helper' });
  expect(edit('c1.ts')).toBe('a reported');
  expect(edit('c1.ts', { worker: 'helper' })).toBe('b reported');
});

test('a skipped step gives way to another that plans the file', () => {
  const { scene, edit } = agentOn();
  expect(scene.as(REVIEWER, { type: 'skip', step: '2', reason: 'Later' })).toBe('ok');
  expect(edit('src/cart.ts')).toBe('3 inferred');
});

test('Chinese is matched without spaces', () => {
  const { edit } = agentOn('# 计划\n\n1. 修改 `a.ts` 的登录逻辑\n2. 修改 `a.ts` 的缓存策略\n');
  expect(edit('a.ts', { said: '现在处理缓存策略' })).toBe('2 inferred');
});

test('a plan of 5,000 steps is indexed once', () => {
  const steps = Array.from({ length: 5000 }, (_, at) => `${at + 1}. Update \`src/part${at + 1}.ts\``);
  const { scene, edit } = agentOn(`# Large\n\n${steps.join('\n')}`);
  const index = indexOf(scene.state.graph);
  expect(edit('src/part4321.ts')).toBe('4321 inferred');
  expect(indexOf(scene.state.graph)).toBe(index);
});

test("an edit's symbols are its names, without its path, fields and plain words", () => {
  const input = { file_path: '/my_app/a.ts', new_string: 'if (the) {\nmkdir(max_age, applyCoupon)' };
  expect(symbolsIn(`Edit ${JSON.stringify(input)}`)).toEqual(['mkdir', 'max_age', 'applyCoupon']);
});
