// npm run bench -- stalls [NAME]: another agent's calls while a server with a 512 MB heap takes the worst inputs.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { makeSteps, toMarkdown } from './make-plan.mjs';
import { MAIN, median, percentile, startProgram, TOKENS, usageOf } from './support/server.mjs';

const MB = 1_000_000;
const sentence = (n) =>
  `Change \`src/part${n % 977}.ts\` to read table ${n} in pages, then run \`npm test -- t${n}\`. `;
const sentences = (count, from) => Array.from({ length: count }, (_, n) => sentence(from + n)).join('');
const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('\n');

function manySteps() {
  let n = 0;
  return toMarkdown(makeSteps(20_000)).replaceAll('of the work', () => `of the work. ${sentences(4, 4 * n++)}`);
}
const longSteps = () =>
  lines(20, (n) => `## Step ${n + 1}: Part ${n}\n\n${lines(1300, (at) => `${sentences(4, n * 9000 + at * 4)}\n`)}`);

const file = (make) => () => [['/plans?project=large&key=plan', make()]];
const hook = (make) => () => [['/gate', JSON.stringify({ agent: 'claude', session: 'large', event: make() })]];
const call = (command) => ({ type: 'call', tool: 'Bash', changes: true, action: command, command });

const LAST_ANSWER = Symbol();

/** Each gives the requests to send, as a path and a body. */
const INPUTS = {
  '700,000 checkboxes': file(() => lines(700_000, (n) => `- [ ] t${n}`)),
  '90,000 checkboxes': file(() => lines(90_000, (n) => `- [ ] Build part ${n}`)),
  '9 MB of blank lines': file(() => `1. First${'\n'.repeat(9 * MB)}2. Second`),
  '9 MB of short paragraphs': file(
    () => `1. First\n2. Second\n\n${lines(240_000, (n) => `Some more words about part ${n}.\n`)}`,
  ),
  '9 MB on one line': file(() => `1. First\n2. ${sentences(110_000, 0)}`),
  '9 MB of JSON items': file(() => JSON.stringify({ steps: Array.from({ length: 600_000 }, () => ({ title: 'a' })) })),
  '9 MB in 20 steps': file(longSteps),
  '9 MB in 20,000 steps': file(manySteps),
  'the same, then revised': () =>
    [manySteps(), manySteps().replace('Exercise', 'Try')].flatMap((text) => file(() => text)()),
  'the same, from a hook': hook(() => ({ type: 'plan', text: manySteps() })),
  'the same, exported and imported': () => [
    ...file(manySteps)(),
    ['/plans/ID/export?format=html'],
    ['/plans/ID/export?format=events'],
    ['/imports', LAST_ANSWER],
  ],
  'an 11 MB plan': file(() => `1. ${'word '.repeat(2.2 * MB)}`),
  'a 4 MB command': hook(() => call(lines(200_000, (n) => `touch file-${n}.txt`))),
  'an 11 MB command': hook(() => call(`echo ${'x'.repeat(11 * MB)}`)),
};

function send(url, path, body) {
  const headers = { authorization: `Bearer ${path.startsWith('/gate') ? TOKENS.agent : TOKENS.reviewer}` };
  return fetch(`${url}/api/v1${path}`, { method: body ? 'POST' : 'GET', body, headers });
}

/** In a thread of its own, so that making and sending the input does not delay the calls that are timed. */
async function sendInput({ url, name }) {
  const requests = INPUTS[name]();
  parentPort.postMessage('ready');
  await once(parentPort, 'message');
  const began = performance.now();
  let [answer, text, id] = [];
  for (const [path, body] of requests) {
    const response = await send(url, path.replace('ID', id), body === LAST_ANSWER ? text : body);
    text = await response.text();
    id ??= /^\{"id":"(\w+)"/.exec(text)?.[1];
    answer = response.ok ? 'stored' : JSON.parse(text).code;
    if (!response.ok) break;
  }
  parentPort.postMessage({ answer, seconds: (performance.now() - began) / 1000 });
}

async function timeCall(url, n) {
  const began = performance.now();
  const body = { agent: 'claude', session: 'other', event: { ...call('npm run build'), id: `call-${n}` } };
  const response = await send(url, '/gate', JSON.stringify(body));
  if (!response.ok) throw new Error(`The other agent was refused: ${await response.text()}`);
  await response.arrayBuffer();
  return performance.now() - began;
}

function timeHook({ home }) {
  const payload = { session_id: 'other', hook_event_name: 'PreToolUse', tool_name: 'Bash', cwd: home };
  const input = JSON.stringify({ ...payload, tool_input: { command: 'npm run build' } });
  const began = performance.now();
  spawnSync(process.execPath, [MAIN.replace(/main\.js$/, 'hook.cjs'), 'claude'], {
    input,
    env: { PLANHOLD_HOME: home },
  });
  return performance.now() - began;
}

async function measure(name) {
  const server = await startProgram(['--max-old-space-size=512', MAIN, 'serve', '--port', '0', '--no-open', '--json']);
  try {
    const sender = new Worker(new URL(import.meta.url), { workerData: { url: server.url, name } });
    await once(sender, 'message');
    sender.once('error', (error) => server.stop().finally(() => Promise.reject(error)));
    const usual = [];
    for (let n = 0; n < 200; n += 1) usual.push(await timeCall(server.url, n));
    const usualHook = median(Array.from({ length: 15 }, () => timeHook(server)));
    let result;
    sender.once('message', (message) => {
      result = message;
    });
    sender.postMessage('go');
    const during = [];
    while (!result) {
      during.push(await timeCall(server.url, 200 + during.length));
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    const slowest = Math.max(...during);
    const hookRatio = (usualHook - median(usual) + slowest) / usualHook;
    if (hookRatio > 10) process.exitCode = 1;
    const times = [median(usual), median(during), percentile(during, 0.95), slowest].map((ms) => ms.toFixed(1));
    const memory = usageOf(server.pid).megabytes.toFixed(0);
    console.log(
      `| ${[name, result.answer, `${result.seconds.toFixed(1)} s`, ...times, hookRatio.toFixed(1), memory].join(' | ')} |`,
    );
    await sender.terminate();
  } finally {
    await server.stop();
  }
}

if (isMainThread) {
  console.log(
    "| Input | Answer | After | Usual request, ms | Median | 95th | Slowest | As a hook's call, times usual (goal: 10) | MB |",
  );
  for (const name of Object.keys(INPUTS)) if (name.includes(process.argv[2] ?? '')) await measure(name);
} else await sendInput(workerData);
