import { expect, test } from 'vitest';
import { isTranscript } from '../../formats/transcripts/read-transcript.ts';
import { isCall } from '../../plan/api/activity.ts';
import { digestSchema } from '../../plan/api/transcripts.ts';
import { LIMITS } from '../../plan/model/limits.ts';
import { REVIEWER } from '../../plan/testing/scene.ts';
import { planView } from '../../plan/views/plan-view.ts';
import { CART_PLAN, claude, codex, digestsOf, ROOT } from '../testing/transcripts.ts';
import { Replay } from './replay.ts';

async function recordsOf(text) {
  return (await digestsOf(text)).runs.map((digest) => {
    digestSchema.parse(digest);
    const replay = new Replay(digest, 'plan');
    for (const entry of digest.entries) replay.play(entry);
    replay.finish('hash', REVIEWER, '2026-04-01T00:00:00.000Z');
    const { state } = replay.tx;
    const plan = planView(state, { url: '', sourceText: replay.source });
    const calls = replay.entries.filter(isCall);
    const lines = calls.map(
      ({ step, summary, outcome }) => `${plan.steps.find(({ uid }) => uid === step)?.id ?? '-'} ${summary} ${outcome}`,
    );
    return { state, plan, calls, lines, notes: replay.entries.flatMap((entry) => (isCall(entry) ? [] : entry.text)) };
  });
}

const handOver = claude.user(
  `Implement the following plan:\n\n${CART_PLAN}\n\nIf you need specific details from before exiting plan mode, read x`,
);

test('a plan that was handed over has its calls, checks, closing words and tokens', async () => {
  const reply = (output_tokens) => ({
    id: 'm',
    model: 'opus',
    usage: { input_tokens: 5, cache_read_input_tokens: 10, output_tokens },
  });
  const [record] = await recordsOf(
    claude.file(
      handOver,
      claude.edit('src/cart.ts'),
      { type: 'queue-operation', operation: 'enqueue', content: 'Größe too' },
      claude.bash('echo x >> src/receipt.ts'),
      claude.bash('npm test', 'Exit code 1\nexpected 9', true),
      claude.user('<task-notification>done</task-notification>'),
      claude.say('One test', reply(1)),
      claude.say('One test fails.', reply(7)),
    ),
  );
  expect(record?.lines).toEqual(['1 src/cart.ts ok', '2 echo x >> src/receipt.ts ok', '- npm test failed']);
  expect(record?.calls[2]).toMatchObject({ exitCode: 1, error: 'expected 9', durationMs: 1000 });
  expect(record?.notes).toEqual(['Größe too', 'One test fails.']);
  expect(record?.plan).toMatchObject({
    project: 'shop',
    agent: 'Claude Code',
    enforcedBy: null,
    holds: [],
    checks: [{ state: 'failed' }],
    source: { text: CART_PLAN },
  });
  expect(record?.plan.steps.map(({ status }) => status)).toEqual(['pending', 'pending']);
  expect(record?.state.observed.usage).toEqual({ model: 'opus', inputTokens: 15, outputTokens: 7 });
});

test('each approved plan is a record, a refused one is not, and earlier work is kept only if it changed something', async () => {
  const plans = [
    claude.call('ExitPlanMode', { plan: '# Refused\n\n1. A\n2. B' }, "The user doesn't want to proceed", true),
    claude.call('ExitPlanMode', { plan: CART_PLAN }),
    claude.call('TaskCreate', { subject: 'Show discounts' }, 'Task #4 created successfully'),
    claude.call('TaskUpdate', { taskId: '4', status: 'in_progress' }),
    claude.edit('src/format.ts'),
    claude.call('ExitPlanMode', { plan: '# Second\n\n1. Edit `a.ts`\n2. Edit `b.ts`' }),
    claude.edit('b.ts'),
  ];
  const planning = [
    claude.user('Plan coupons'),
    claude.bash('ls'),
    claude.call('Write', { file_path: '/home/dev/.claude/plans/a.md' }),
  ];
  const records = await recordsOf(claude.file(...planning, ...plans));
  expect(records.map(({ plan, lines }) => [plan.title, lines.at(-1)])).toEqual([
    ['Coupons', '2 src/format.ts ok'],
    ['Second', '2 b.ts ok'],
  ]);
  expect(records[0]?.calls.at(-1)?.basis).toBe('todo');
  const withWork = await recordsOf(claude.file(claude.user('Fix a typo'), claude.edit('a.ts'), ...plans));
  expect(withWork.map(({ plan }) => plan.title)).toEqual(['Fix a typo', 'Coupons', 'Second']);
});

test('with no plan each prompt is a step, and what would have been held is marked', async () => {
  const [record] = await recordsOf(
    claude.file(
      claude.user('Hello'),
      claude.say('Hello.'),
      claude.user('Tidy up'),
      claude.bash('rm -rf node_modules'),
      claude.bash('git reset --hard', "The user doesn't want to proceed", true),
      claude.user('Now reset staging'),
      claude.bash('psql -c "DROP TABLE orders"'),
      claude.bash('sleep 100').slice(0, 1),
      claude.user('[Request interrupted by user]'),
    ),
  );
  expect(record?.plan.steps.map(({ title }) => title)).toEqual(['Tidy up', 'Now reset staging']);
  expect(record?.lines).toEqual([
    '1 rm -rf node_modules ok',
    '1 git reset --hard refused',
    '2 psql -c "DROP TABLE orders" ok',
    '2 sleep 100 interrupted',
  ]);
  expect(record?.calls.map(({ wouldHold }) => wouldHold)).toEqual([
    undefined,
    expect.stringContaining('not committed'),
    expect.stringContaining('drops a table'),
    undefined,
  ]);
  expect(record?.plan.findings.filter(({ code }) => code === 'would_have_held')).toMatchObject([
    { step: '2', message: expect.stringContaining('DROP TABLE') },
  ]);
});

test("a sub-agent's calls are its own, and its task is no prompt", async () => {
  const nested = [claude.user('Do the receipt'), ...claude.edit('src/receipt.ts')].map((message) => ({
    type: 'progress',
    data: { type: 'agent_progress', agentId: 'a1', message },
  }));
  const [record] = await recordsOf(claude.file(handOver, nested));
  expect(record).toMatchObject({ notes: [], calls: [{ worker: 'a1' }], lines: ['2 src/receipt.ts ok'] });
});

test("no secret, file's content or good output is in a digest", async () => {
  const key = `ghp_${'a1B2'.repeat(9)}`;
  const { runs } = await digestsOf(
    claude.file(
      claude.user(`Implement the following plan:\n${CART_PLAN}\n${key}`),
      claude.user(`Use ${key}`),
      claude.say(`With ${key}`),
      claude.edit('.env', `TOKEN=${key}\nsome content`),
      claude.bash('cat a', 'good output'),
      claude.bash(`deploy ${key}`, `Exit code 1\n${key} ${'x'.repeat(580)}`, true),
    ),
  );
  expect(runs[0]?.entries).toHaveLength(5);
  expect(JSON.stringify(runs)).not.toMatch(/a1B2|some content|good output/);
});

test('cut and unknown lines are skipped and counted, also in a file with a BOM and CRLF', async () => {
  const rows = claude.file(
    handOver,
    { type: 'system' },
    { type: 'from-the-future' },
    { type: 'user', message: 7, timestamp: 'soon' },
    claude.edit('src/cart.ts'),
  );
  const text = `\ufeff${rows}\nnull\n\n{"type":"assist`.replaceAll('\n', '\r\n');
  expect(isTranscript(text)).toBe(true);
  expect(await digestsOf(text)).toMatchObject({
    skipped: 3,
    runs: [{ entries: [{ outcome: 'ok' }, { type: 'stop' }] }],
  });
  expect(isTranscript(`the end of a cut row"}}\n${rows}`)).toBe(true);
  for (const other of [CART_PLAN, `# Plan\n${rows}`, '{"steps":[{"title":"A"}]}', '{"sessionId":"a","steps":[]}'])
    expect(isTranscript(other)).toBe(false);
});

test('a run that is too long for one record goes on in another', async () => {
  const reads = Array.from({ length: LIMITS.transcriptEntries }, () => claude.call('Glob', {})[0]);
  const { runs } = await digestsOf(claude.file(handOver, reads));
  expect(runs.map(({ plan }) => plan)).toEqual([CART_PLAN, CART_PLAN]);
  expect(runs.flatMap(({ entries }) => entries).filter(({ type }) => type === 'call')).toHaveLength(reads.length);
});

test('a Codex rollout has the plan that it went on with, and each call once', async () => {
  const count = codex.event({
    type: 'token_count',
    info: { total_token_usage: { total_tokens: 11 }, last_token_usage: { input_tokens: 10, output_tokens: 1 } },
  });
  const slow = codex.call(
    'exec_command',
    { cmd: 'npm test' },
    'Process running with session ID 7\nOutput:\nExit code: 0',
  );
  const ended = (id, script, exit_code) =>
    codex.event({
      type: 'item_completed',
      item: { type: 'CommandExecution', id, command: ['/bin/bash', '-lc', script], exit_code },
    });
  const text = codex.file(
    codex.turn('plan'),
    codex.message('user', '<environment_context>…</environment_context>'),
    codex.message('assistant', '<proposed_plan>\n# First try\n\n1. A\n2. B\n</proposed_plan>'),
    codex.call('exec_command', { cmd: 'ls' }, 'Process exited with code 0\nOutput:\n'),
    codex.message('assistant', `<proposed_plan>\n${CART_PLAN}\n</proposed_plan>`),
    codex.turn('default'),
    codex.message('user', 'Implement the plan.'),
    codex.call(
      'apply_patch',
      '*** Begin Patch\n*** Update File: src/cart.ts\n+a\n*** End Patch',
      'Exit code: 0\nOutput:\nSuccess.',
    ),
    codex.call(
      'shell',
      { command: ['bash', '-lc', 'touch receipt.ts'], workdir: `${ROOT}/src` },
      '{"output":"denied","metadata":{"exit_code":1}}',
    ),
    slow,
    ended(slow[0]?.payload.call_id, 'npm test', 2),
    ended('exec-1', 'git push --force', 0),
    count,
    count,
  );
  expect(isTranscript(text)).toBe(true);
  const [record, ...others] = await recordsOf(text);
  expect(others).toEqual([]);
  expect(record?.plan).toMatchObject({ title: 'Coupons', agent: 'Codex' });
  expect(record?.lines).toEqual([
    '1 src/cart.ts ok',
    '2 touch receipt.ts failed',
    '- npm test failed',
    '- git push --force ok',
  ]);
  expect(record?.calls[3]?.wouldHold).toBeTruthy();
  expect(record?.state.observed.usage).toEqual({ model: 'gpt', inputTokens: 10, outputTokens: 1 });
});
