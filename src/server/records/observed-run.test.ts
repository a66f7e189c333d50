import { expect, test } from 'vitest';
import { undoHere } from '../../agents/checkpoints/undo.ts';
import { claudeSession, firstAsk, hookOf } from '../../agents/testing/hooked-agent.ts';
import { ChangesClient } from '../../client/changes.ts';
import { RecordsClient } from '../../client/index.ts';
import { orderFor } from '../../plan/api/changes.ts';
import { Recording } from '../../plan/record/recording.ts';
import { step } from '../../plan/testing/scene.ts';
import { checkEventsFile, readEventsFile, writeEventsFile } from '../../store/events-file.ts';
import { verifyStore } from '../../store/verify.ts';
import { testProject } from '../../workspace/testing/project.ts';
import { planFile, testServer } from '../testing/test-server.ts';

const PLAN = planFile([step('1', '', { files: ['a.js'] }), step('2', '1', { files: ['b.js'] })], { depth: 'deep' });

/** Changes a.js, fails a command, writes a file that is then undone, and ends its turn. */
async function hookedRun() {
  const project = testProject({ 'a.js': 'one\n', 'b.js': 'b\n' });
  const { folder, root, write } = project;
  const server = await testServer({ undoHere: (plan, order) => undoHere(plan, order, { folder }) });
  const checkpoints = () => ({ folder, caps: {}, obeysUndo: true, prepare: () => {} });
  const claude = claudeSession(server.agent, 'one', { cwd: root }, { checkpoints, sendsCode: true });
  const id = await claude.submit(PLAN);
  await server.reviewer.review(id, { revision: 1, decision: 'approve' });
  const shell = async (command, work) => {
    await claude.bash(command);
    work();
    await claude.after('Bash', { command });
  };
  await claude.send('UserPromptSubmit', { prompt: 'Carry on' });
  await shell(`make -C ${root}/lib`, () => write('a.js', 'one\nonlyInThePatch\n'));
  await claude.bash('make test');
  const failure = { tool_name: 'Bash', tool_input: { command: 'make test' }, error: 'Exit code 2\nonlyInTheOutput' };
  await claude.send('PostToolUseFailure', failure);
  await shell('make junk', () => write('junk', 'j\n'));
  const changes = new ChangesClient(server.reviewer);
  await changes.requestUndo(id, orderFor((await changes.previewUndo(id, { path: 'junk' })).changes));
  await claude.send('Stop', { last_assistant_message: 'Done' });
  return { ...server, id, root, claude, changes, records: new RecordsClient(server.reviewer) };
}

test('a share link has the calls, prompts, line counts and undos, no code, and then only what is new', async () => {
  const { id, root, records, client, claude, reviewer } = await hookedRun();
  const guest = new RecordsClient(client(new URL((await records.share(id)).url).hash.slice(1)));
  const recording = new Recording();
  let cursor = '0';
  const read = async () => {
    const page = await guest.shared(recording.events.length, undefined, 0, cursor);
    recording.add(page.events);
    recording.addRun(page.run!);
    cursor = page.cursor!;
    return page;
  };
  const first = JSON.stringify(await read());
  expect(first).not.toMatch(/onlyInThe/);
  expect(first).not.toContain(root);
  expect(recording.run).toMatchObject({
    entries: [
      { kind: 'prompt', text: 'Carry on' },
      { summary: 'make -C lib', files: [{ path: 'a.js', additions: 1, deletions: 0, withheld: 'unshared' }] },
      { outcome: 'failed', exitCode: 2 },
      { files: [{ path: 'junk' }] },
      { kind: 'closing' },
    ],
    files: [{ path: 'a.js', change: 'modified', additions: 1 }],
    undos: [{ state: 'done', paths: ['junk'] }],
    hasCode: false,
  });
  expect((await read()).run?.entries).toEqual([]);

  await claude.bash('ls');
  expect((await read()).run?.entries).toMatchObject([{ seq: 6, outcome: 'running' }]);
  await claude.after('Bash', { command: 'ls' });
  await reviewer.moveCall(id, 2, '2');
  expect((await read()).run?.entries).toMatchObject([{ seq: 6, outcome: 'ok' }]);
  expect([recording.run.calls.length, recording.call(2)?.step]).toEqual([4, 'uid-2']);
});

test('only a reviewer can put code in an export', async () => {
  const { id, agent, reviewer } = await hookedRun();
  for (const format of ['report', 'otlp']) expect(await reviewer.export(id, format)).not.toMatch(/onlyInThe/);
  expect(await reviewer.export(id, 'report', { mask: false })).not.toMatch(/onlyInThe/);
  expect(await reviewer.export(id, 'report', { code: true })).toMatch(/onlyInTheOutput.*```diff.*\+onlyInThePatch/s);
  await expect(agent.export(id, 'report', { code: true })).rejects.toMatchObject({ status: 403 });
  await expect(reviewer.export(id, 'otlp', { code: true })).rejects.toThrow('holds no code');
});

test('an events export keeps its calls, and with code its patches, through verify and import', async () => {
  const { id, reviewer, records, changes, store } = await hookedRun();
  const [plain, withCode] = [await reviewer.export(id, 'events'), await reviewer.export(id, 'events', { code: true })];
  expect(plain).not.toContain('onlyInThePatch');
  const [copy, copyWithCode] = [await records.import(plain), await records.import(withCode)];
  expect(await reviewer.activity(copy.id)).toEqual(await reviewer.activity(id));
  expect(await changes.patch(copyWithCode.id)).toBe(await changes.patch(id));
  expect((await verifyStore(store)).breaks).toEqual([]);

  const file = readEventsFile(Buffer.from(plain));
  const causeIn = (text) => checkEventsFile(readEventsFile(Buffer.from(text))).broken?.cause;
  expect(causeIn(plain.replace('make test', 'make best'))).toMatch(/names calls/);
  expect(causeIn(writeEventsFile({ ...file, calls: [] }))).toMatch(/names calls/);
  expect(causeIn(withCode.replace('onlyInThePatch', 'other'))).toMatch(/names patches/);
  const malformed = writeEventsFile({ ...file, calls: [...file.calls!, { seq: 6, tool: 7 } as never] });
  await expect(records.import(malformed)).rejects.toMatchObject({ code: 'unreadable_file' });
});

test('the report and the pull request tell the observed run', async () => {
  const { id, reviewer, url } = await hookedRun();
  const report = await reviewer.export(id, 'report');
  const link = (call) => `\\(\\[call ${call}\\]\\(${url}/plans/${id}/record\\?at=\\d+&call=${call}\\)\\)`;
  expect(report).toContain('Of 2 steps, 1 seen worked on. The agent made 3 calls, and changed 1 file (+1 −0).');
  expect(report).toMatch(new RegExp(`\`make test\` failed, with exit code 2. ${link(3)}`));
  expect(report).toMatch(new RegExp(`does not name: \`junk\`.*It was undone. ${link(4)}`));
  expect((await reviewer.export(id, 'pr')).split('\n').filter(Boolean)).toEqual([
    '### Plan: A plan',
    expect.stringMatching(/^Reviewer approved revision 1, of 2 steps/),
    '- Step 1, Do 1 — Worked on: `a.js` +1 −0.',
    '- Step 2, Do 2 — No work seen. Not seen to change: `b.js`.',
    '**Off plan:** No file seen.',
    '**Checks:** The plan names no check.',
    expect.stringContaining(id),
  ]);
});

test('every file of a long patch is listed whole', async () => {
  const { agent, reviewer } = await testServer();
  const codex = hookOf('codex', agent);
  const send = (hook_event_name, call) => codex({ hook_event_name, session_id: 'one', cwd: '/shop', ...call });
  const { id, url } = await agent.submit(PLAN);
  const tool_response = [{ type: 'text', text: `The reviewer's page: ${url}` }];
  await send('PostToolUse', { tool_name: 'mcp__planhold__submit_plan', tool_input: {}, tool_response });
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  await agent.start(id, '1');
  const paths = Array.from({ length: 12 }, (_, at) => `packages/checkout/src/components/part-${at}.tsx`);
  const input = {
    command: `*** Begin Patch\n${paths.map((path) => `*** Add File: ${path}\n+x\n`).join('')}*** End Patch`,
  };
  for (const event of ['PreToolUse', 'PostToolUse']) await send(event, { tool_name: 'apply_patch', tool_input: input });
  const section = /## Files off plan(.*?)##/s.exec(await reviewer.export(id, 'report'))![1]!;
  expect(section.match(/(?<=^\| `)[^`]+/gm)).toEqual(paths);
});

test('the report says who confirmed or declined each irreversible call, also one that was off plan too', async () => {
  const { agent, reviewer } = await testServer();
  const claude = claudeSession(agent);
  const id = await claude.submit(PLAN);
  await reviewer.review(id, { revision: 1, decision: 'approve', holdToPlan: true });
  const [push, drop] = ['git push --force > push.log', 'dropdb shop'];
  for (const [command, decision] of [
    [push, 'confirm'],
    [drop, 'decline'],
  ] as const) {
    await claude.bash(command);
    await reviewer.confirmCall(id, (await firstAsk(reviewer)).call, { decision });
    if ((await claude.bash(command)) === 'allowed') await claude.after('Bash', { command });
  }
  const report = await reviewer.export(id, 'report');
  expect(report).toContain(`- \`${push}\`, confirmed by Reviewer. It ran.`);
  expect(report).toContain(`- \`${drop}\`. Declined by Reviewer.`);
  expect(await reviewer.export(id, 'pr')).toContain(`**Irreversible:** \`${push}\` (confirmed by Reviewer).`);
});
