import { once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readPlan } from '../formats/index.ts';
import { Scene, step } from '../plan/testing/scene.ts';
import { planFile, TOKENS, testServer } from '../server/testing/test-server.ts';
import { decomposePlan, findModelSettings, planTask, proposeRevision } from './index.ts';
import { changesSchema, revisionFile, shownDescription } from './revision-file.ts';
import { serverPlanner } from './server-planner.ts';
import { BLOG_PLAN, cutOff, raw, refusal, SILENCE, standInModel } from './testing/stand-in.ts';

const TASK = { task: 'Migrate the blog to the new host' };
const CYCLE = { ...BLOG_PLAN, steps: BLOG_PLAN.steps.map((each) => ({ ...each, depends_on: ['3'] })) };
const RISK = { risk: 'Clocks drift', mitigation: 'Use one clock', severity: 'low' };
const CODE_PLAN = {
  sub_problems: [
    { title: 'Add the counter', description: 'In Redis', depends_on: [] },
    { title: 'Add the middleware', description: 'Answer 429', depends_on: ['Add the counter'] },
  ],
  apis: [{ name: 'INCR', version_requirement: 'none', purpose: 'Counts' }],
  risks: [RISK, { ...RISK, risk: 'Redis is away' }],
  files_affected: [{ path: 'src/limit.ts', change_type: 'create' }],
  order: ['Add the counter', 'Add the middleware'],
  estimated_loc: 80,
};

async function model(...replies) {
  const standIn = await standInModel(replies);
  onTestFinished(standIn.stop);
  const progress: string[] = [];
  const options = (settings = {}) => ({
    settings: { ...standIn.settings, ...settings },
    onProgress: (line) => progress.push(line),
  });
  return { ...standIn, progress, options };
}

test('settings come from the environment, in order, and a bad one is not quoted', () => {
  const claw = { OPENCLAW_LLM_ENDPOINT: 'http://b.test' };
  expect(findModelSettings({})).toBeUndefined();
  expect(findModelSettings(claw)?.endpoint).toBe('http://b.test');
  expect(findModelSettings({ ...claw, PLANHOLD_LLM_ENDPOINT: 'http://a.test' })?.endpoint).toBe('http://a.test');
  expect(findModelSettings({ PLANHOLD_LLM_KEY: 'sk-ant-x' })?.provider).toBe('anthropic');
  expect(() => findModelSettings({ PLANHOLD_LLM_ENDPOINT: 'http://me:hunter2@a.test' })).toThrow(/^(?!.*hunter2)/);
});

describe.each(['openai', 'anthropic'])('through the %s API', (provider) => {
  test('a general task gives a Markdown plan, from a model that saw the inventory and a schema', async () => {
    const { options, requests, settings } = await model(BLOG_PLAN);
    const inventory = { capabilities: '- curl', environment: 'It runs on a laptop.' };
    const { text } = await planTask(TASK, { ...options({ provider }), inventory });
    expect(readPlan(text!)).toMatchObject({ format: 'markdown', doneWhen: BLOG_PLAN.done_when, depth: 'standard' });
    const [request] = requests;
    expect(requests).toHaveLength(1);
    expect(request).toMatchObject({ model: 'small', temperature: 0.2, max_tokens: 2000 });
    expect((request.response_format?.json_schema ?? request.output_config.format).schema.required).toContain('steps');
    expect(request.messages.at(-1).content).toMatch(/- curl[\s\S]*on a laptop/);
    expect(request.headers.authorization ?? request.headers['x-api-key']).toContain(settings.key);
  });

  test('429, 5xx and a cut-off answer are named and outlasted', async () => {
    const { options, requests, progress } = await model(refusal(429), refusal(529), cutOff('{"steps": ['), BLOG_PLAN);
    expect((await planTask(TASK, options({ provider }))).text).toContain('Export the posts');
    expect(progress.join('\n')).toMatch(/rate limited \(429\)[\s\S]*failed \(529\)[\s\S]*cut off at 2,000 tokens/);
    expect(requests.at(-1).max_tokens).toBe(4000);
  });

  test.each([
    ['model_rate_limited', Array(3).fill(refusal(429))],
    ['model_unavailable', Array(3).fill(refusal(500, 'No such key: a-key-for-tests-only'))],
    ['model_refused', [refusal(401, 'Wrong key: a-key-for-te***')]],
    ['model_timeout', [SILENCE]],
  ])('%s, with no key in it', async (code, replies) => {
    const { options } = await model(...replies);
    const timeoutSeconds = code === 'model_timeout' ? 0.2 : 60;
    const error = await planTask(TASK, options({ provider, timeoutSeconds })).catch((thrown) => thrown);
    expect(error.code).toBe(code);
    expect(error.message).not.toContain('a-key-for');
  });
});

test('a task that triage skips costs no request', async () => {
  const { options, requests } = await model();
  expect(await planTask({ task: 'Read the changelog' }, options())).toMatchObject({ text: null });
  expect(requests).toEqual([]);
});

test.each([
  ['in a fence, after chat', `Sure! Here it is:\n\`\`\`json\n${JSON.stringify(BLOG_PLAN, null, 1)}\n\`\`\`\nEnjoy.`],
  ['after its reasoning', `<think>{"steps": ["no"]}</think>${JSON.stringify(BLOG_PLAN)}`],
  ['with a trailing comma', JSON.stringify(BLOG_PLAN).replace(/\}$/, ',}')],
])('an answer %s needs no repair', async (_, answer) => {
  const { options } = await model(answer);
  expect(readPlan((await planTask(TASK, options())).text!).steps).toHaveLength(3);
});

test('a model cannot tick a step off, or call an irreversible one safe', async () => {
  const steps = [
    { id: '1', title: 'Retire the old host', risk: 'Cannot be undone', irreversible: false, status: 'done' },
  ];
  const { options } = await model({ ...BLOG_PLAN, depth: 'light', steps });
  const plan = readPlan((await planTask(TASK, options())).text!);
  expect(plan).toMatchObject({ depth: 'deep', steps: [{ irreversible: true }] });
  expect(plan.steps[0]!.status ?? 'pending').toBe('pending');
});

test('two repairs, then the fallback model, then the raw answer and its faults', async () => {
  const { options, requests } = await model('I would start by thinking.', CYCLE, '', CYCLE, CYCLE, CYCLE);
  const error = await planTask(TASK, options({ fallbackModel: 'large' })).catch((thrown) => thrown);
  expect(requests.map((request) => request.model).join(' ')).toBe('small small small large large large');
  expect(requests[2].messages.at(-1).content).toMatch(/wait for each other/);
  expect(error).toMatchObject({ code: 'invalid_answer', raw: JSON.stringify(CYCLE), faults: [expect.any(String)] });
});

test('advice goes back once, and a plan that keeps the fault is still given', async () => {
  const { options, requests } = await model(BLOG_PLAN, 'Sorry.');
  const { text } = await planTask(TASK, { ...options(), inventory: { capabilities: '## Tools\n- git' } });
  expect(requests[1].messages.at(-1).content).toContain('curl');
  expect(text).toContain('Export the posts');
});

test('it gives up what an endpoint refuses, and finds a model that is not named', async () => {
  const complaints = ["Use 'max_completion_tokens' instead.", "'temperature' is unsupported.", 'Unknown field.'];
  const { options, requests } = await model(...complaints.map((words) => refusal(400, words)), BLOG_PLAN);
  await planTask(TASK, options({ model: undefined }));
  expect(Object.keys(requests.at(-1)).sort().join(' ')).toBe('headers isClosed max_completion_tokens messages model');
  expect(requests.at(-1).model).toBe('listed');
});

test('a coding task gives the decompose JSON, once its rules hold', async () => {
  const broken = { ...CODE_PLAN, risks: [], order: CODE_PLAN.order.toReversed() };
  const { options, requests } = await model(broken, { ...CODE_PLAN, estimated_loc: 900 });
  const inputs = { task: 'Limit the rate', rag_context: 'It uses Fastify.', specialist_prompt: 'You know Redis.' };
  expect(await decomposePlan(inputs, options())).toMatchObject({
    ...CODE_PLAN,
    estimated_loc: 900,
    warning: expect.stringContaining('500'),
  });
  const [system, asked, , repair] = requests[1].messages.map(({ content }) => content);
  expect([system, asked]).toEqual(['You know Redis.', expect.stringContaining('It uses Fastify.')]);
  expect(repair).toMatch(/(?=[\s\S]*2 risks)(?=[\s\S]*"order" puts)/);
});

test('without force_schema, broken rules pass and a bad answer is returned', async () => {
  const loose = { ...CODE_PLAN, risks: [] };
  const { options } = await model(loose, loose, 'No.', 'No.', 'Still no.');
  const inputs = { task: 'Limit the rate', force_schema: false };
  expect(await decomposePlan(inputs, options())).toMatchObject({ risks: [] });
  expect(await decomposePlan(inputs, options())).toMatchObject({ error: 'parse_failed', raw: 'Still no.' });
});

describe('a proposed revision', () => {
  async function halfRun(...replies) {
    const standIn = await model(...replies);
    const server = await testServer({ planner: serverPlanner(async () => undefined, standIn.environment) });
    const { agent, reviewer } = server;
    const { id } = await agent.submit(planFile([step('1'), step('2', '1'), step('3', '2', { irreversible: true })]));
    await agent.start(id, '1');
    await agent.complete(id, '1');
    await agent.fail(id, '2', { reason: 'The disk is full' });
    const accept = async (request) => {
      const { text, revision } = await proposeRevision(agent, id, request, standIn.options());
      expect((await agent.plan(id)).revision).toBe(revision);
      const { steps } = await reviewer.revise(id, text, { partial: true, base: revision });
      return steps.map((each) => `${each.id}<${each.dependsOn} ${each.status}${each.irreversible ? '!' : ''}`);
    };
    return { ...standIn, ...server, id, accept };
  }

  test('replaces a failed step, and an answer that touches a finished one goes back', async () => {
    const way = { id: '2', title: 'Use the other disk', depends_on: [] };
    const { accept, requests } = await halfRun(
      { steps: [{ id: 1, title: 'Do it differently' }, way] },
      { steps: [{ id: 1, title: 'Do 1', description: 'Reworded' }, way] },
    );
    const steps = await accept({ kind: 'replan', step: '2' });
    expect(steps).toEqual(['1< completed', '2<1 failed', '2b<1 pending', '3<2b pending!']);
    expect(requests[0].messages[1].content).toContain('The disk is full');
    expect(requests[1].messages.at(-1).content).toContain('Step 1 is completed');
  });

  test('splits a step into parts that stay irreversible', async () => {
    const parts = [1, 2].map((id) => ({
      id,
      title: `Do half ${id}`,
      depends_on: id > 1 ? [1] : [],
      irreversible: false,
    }));
    const { accept } = await halfRun({ steps: parts });
    expect((await accept({ kind: 'split', step: '3' })).slice(3)).toEqual(['3.1< pending!', '3.2<3.1 pending!']);
  });

  test('keeps a mark that came from the words, and the part of a description that the model was not shown', () => {
    const description = `Take care. ${'Then check the next table. '.repeat(40)}The end.`;
    const shown = shownDescription(description);
    for (const [written, expected] of [
      [shown, description],
      [shown.replace('Take care', 'Go slowly'), description.replace('Take care', 'Go slowly')],
    ]) {
      const scene = new Scene([step('1', '', { title: 'Drop the orders table', description })]);
      const changes = changesSchema.parse({ steps: [{ id: 1, title: 'Tidy up', description: written }] });
      expect(scene.edit(revisionFile(scene.state, 'comments', undefined, changes), { partial: true })).toBe('ok');
      expect(scene.step('1')).toMatchObject({ title: 'Tidy up', description: expected, irreversible: true });
    }
  });

  test('applies the open comments, and what takes the place of an irreversible step is marked too', async () => {
    const { accept, reviewer, id, requests } = await halfRun({
      steps: [{ id: '4', title: 'Tell the team', depends_on: ['1'] }],
      remove: ['3'],
    });
    await expect(accept({ kind: 'comments' })).rejects.toThrow('no open comment');
    await reviewer.comment(id, { text: 'Only tell the team', step: '3' });
    expect(await accept({ kind: 'comments' })).toEqual(expect.arrayContaining(['3<2 cancelled!', '4<1 pending!']));
    expect(requests[0].messages[1].content).toContain('(step 3): Only tell the team');
  });

  test("the route uses only the server's endpoint, and hanging up cancels the model's request", async () => {
    const other = await model(BLOG_PLAN);
    const { url, id, requests, call } = await halfRun(SILENCE);
    const asked = { token: TOKENS.reviewer, body: { kind: 'split', step: '1' } };
    expect((await call('POST', `/plans/${id}/proposals`, asked)).body.code).toBe('already_started');
    const headers = { authorization: `Bearer ${TOKENS.reviewer}` };
    const planning = request(`${url}/api/v1/planner`, { method: 'POST', headers, agent: false });
    const [response] = await once(planning.end(JSON.stringify({ ...TASK, ...other.settings })), 'response');
    expect(response.headers['content-type']).toContain('ndjson');
    await expect.poll(() => requests.length, { timeout: 10_000 }).toBe(1);
    response.destroy();
    await expect.poll(() => requests[0].isClosed, { timeout: 10_000 }).toBe(true);
    expect(other.requests).toEqual([]);
  });
});

test('with no model, the server says how to set one', async () => {
  const { call } = await testServer({ planner: serverPlanner(async () => undefined, {}) });
  const { body } = await call('POST', '/planner', { token: TOKENS.reviewer, body: TASK });
  expect(body).toMatchObject({ code: 'no_model', detail: expect.stringContaining('PLANHOLD_LLM_ENDPOINT') });
});

test.each(['openai', 'anthropic'])(
  "%s: headers from the library's own variable do not reach the endpoint",
  async (provider) => {
    vi.stubEnv(`${provider.toUpperCase()}_CUSTOM_HEADERS`, 'X-Gateway-Key: hush\nAuthorization: Bearer hush');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { options, requests, settings } = await model(BLOG_PLAN);
    await planTask(TASK, options({ provider }));
    const sent = JSON.stringify(requests[0].headers);
    expect([sent.includes('hush'), sent.includes(settings.key)]).toEqual([false, true]);
  },
);

test('an answer may be a list of parts, and a 200 may carry an error', async () => {
  const content = [
    { type: 'thinking', thinking: [] },
    { type: 'text', text: JSON.stringify(BLOG_PLAN) },
  ];
  const { options } = await model(
    raw({ choices: [{ message: { content } }] }),
    raw({ error: { code: 402, message: 'Out of credit' } }),
  );
  expect((await planTask(TASK, options())).text).toContain('Export the posts');
  await expect(planTask(TASK, options())).rejects.toThrow('Out of credit');
});

test('a model that is always cut off ends with advice on the limit', async () => {
  const { options } = await model(cutOff(''), cutOff(''), cutOff(''));
  await expect(planTask(TASK, options())).rejects.toThrow('--max-tokens');
});
