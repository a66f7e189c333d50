// Plants what must stay private in every text of a run, and looks for it in every way out.
import { hostname } from 'node:os';
import { expect, onTestFinished, test, vi } from 'vitest';
import { claudeSession, confirmStep } from '../../agents/testing/hooked-agent.ts';
import { listening, standIn } from '../../channels/testing/stand-ins.ts';
import { RecordsClient } from '../../client/index.ts';
import { WRITE_FORMATS } from '../../formats/index.ts';
import { EVENT_TRAITS } from '../../plan/events/traits.ts';
import { step } from '../../plan/testing/scene.ts';
import { testProject } from '../../workspace/testing/project.ts';
import { planFile, testServer } from '../testing/test-server.ts';

const LEAKS = /hunter22|zq7known|nightjar|build-7|\/home\/ann|ghp_/i;
/** A secret by its name, one known only from the plan's notes, a hidden text, a host, a home folder and a long key. */
const planted = (where) =>
  `${where} zq7known1 Nightjar build-7 /home/ann/x DB_PASS=hunter22 ${'. '.repeat(5)}ghp_${'a1B2'.repeat(9)}`;

async function receiver() {
  const bodies: string[] = [];
  const { url, close } = await listening((_request, body) => [200, { count: bodies.push(body) }]);
  onTestFinished(close);
  return { url, bodies };
}

async function plantedRun() {
  const [hook, collector, chat] = [await receiver(), await receiver(), await standIn('slack')];
  onTestFinished(chat.close);
  const server = await testServer({ collector: { url: collector.url, headers: {} } });
  const { agent, reviewer, team } = server;
  const records = new RecordsClient(reviewer);
  const details = Object.fromEntries(
    ['title', 'description', 'tool', 'risk', 'doneWhen'].map((name) => [name, planted(name)]),
  );
  const steps = [
    step('a', '', { ...details, files: ['a.js'] }),
    step('b', 'a', { irreversible: true }),
    step('Nightjar'),
    step('d'),
  ];
  const fields = {
    title: planted('title'),
    goal: planted('goal'),
    assumptions: [planted('assumption')],
    notes: 'API_TOKEN=zq7known1',
  };
  const { id, url } = await agent.submit(planFile(steps, { ...fields, depth: 'deep' }), {
    key: 'build-7:/home/ann/shop/plan.md',
    project: 'Nightjar',
    agent: 'Nightjar bot',
  });
  await records.hideText(id, 'nightjar');
  await team.saveChannel('hook', { kind: 'webhook', url: hook.url });
  await team.saveChannel('slack', { ...chat.settings, chat: 'U1' });

  const { folder, root, write } = testProject({ 'a.js': 'one\n' });
  const checkpoints = () => ({ folder, caps: {}, obeysUndo: true, prepare: () => {} });
  const claude = claudeSession(agent, 'one', { cwd: root }, { checkpoints });
  await claude.after('mcp__planhold__submit_plan', {}, [{ type: 'text', text: `The reviewer's page: ${url}` }]);
  await reviewer.review(id, { revision: 1, decision: 'approve', comment: planted('approval') });
  await claude.prompt(planted('prompt'));
  const command = `make ${root}/lib ${planted('call')}`;
  await claude.bash(command);
  write('a.js', `${planted('patch')}\n`);
  write('nightjar.js', 'two\n');
  await claude.send('PostToolUseFailure', {
    tool_name: 'Bash',
    tool_input: { command },
    error: `Exit code 2\n${planted('output')}`,
  });
  await claude.bash(`git push --force ${planted('held')}`);
  await agent.start(id, 'a', { worker: planted('worker') });
  await agent.fail(id, 'a', { reason: planted('reason') });
  await agent.start(id, 'a');
  await agent.complete(id, 'a', { evidence: planted('evidence') });
  await agent.start(id, 'b', { action: planted('action'), wait: 0 }).catch(() => {});
  await vi.waitFor(() => expect(chat.shown().join()).toMatch(/Waiting for you.*Confirm/s), 20_000);
  await confirmStep(reviewer, id, 'b', 'decline', planted('decline'));
  await claude.send('Stop', { last_assistant_message: planted('closing') });
  await reviewer.cancel(id, planted('cancel'));
  await records.note(id, planted('note'));
  return { ...server, records, id, root, hook, collector, chat };
}

test('nothing private leaves by any masked way out, and the whole ones stay whole', { timeout: 90_000 }, async () => {
  const { reviewer, records, client, id, root, hook, collector, chat } = await plantedRun();
  const { events } = JSON.parse(await reviewer.export(id, 'events'));
  const announced = events.filter(({ type, seq }) => EVENT_TRAITS[type].webhook && seq > 3).at(-1);
  await vi.waitFor(() => expect(hook.bodies.at(-1)).toContain(`"seq":${announced.seq}`), 20_000);
  await vi.waitFor(() => expect(collector.bodies).toHaveLength(1), 20_000);
  const guest = new RecordsClient(client(new URL((await records.share(id)).url).hash.slice(1)));
  const recordIn = (html) => /id="record">(.*?)<\/script>/s.exec(html)![1];

  const ways = {
    link: JSON.stringify(await guest.shared(0, undefined, 0, '0')),
    'later page of a link': JSON.stringify(await guest.shared(5)),
    'Present, Print and pictures': JSON.stringify(await records.masked(id, 0, '0')),
    html: recordIn(await reviewer.export(id, 'html')),
    'html with code': recordIn(await reviewer.export(id, 'html', { code: true })),
    report: await reviewer.export(id, 'report', { code: true }),
    pr: await reviewer.export(id, 'pr'),
    otlp: await reviewer.export(id, 'otlp'),
    collector: collector.bodies.join(),
    webhooks: hook.bodies.join(),
    chat: chat.shown().join(),
  };
  for (const format of WRITE_FORMATS) ways[format] = await reviewer.export(id, format, { mask: true });
  for (const [way, text] of Object.entries<any>(ways)) {
    expect(text, way).toContain('masked');
    expect(text.match(new RegExp(`.{0,60}(?:${LEAKS.source}|${root}|@${hostname()}\\b)`, 'gi')), way).toBeNull();
  }
  const sources =
    'goal assumption description approval prompt call patch output held worker reason evidence action decline closing cancel note';
  expect(sources.split(' ').filter((where) => !ways['html with code']!.includes(`${where} [masked]`))).toEqual([]);

  for (const whole of [
    reviewer.export(id, 'events'),
    reviewer.export(id, 'html', { mask: false }),
    reviewer.export(id, 'markdown'),
  ])
    expect(await whole).toContain(planted('goal'));
});

test('hiding a text wakes a guest, who is told to read again and never which text it was', async () => {
  const { agent, reviewer, client } = await testServer();
  const records = new RecordsClient(reviewer);
  const { id, seq } = await agent.submit(planFile([step('a')], { title: 'Buy Acme' }));
  const guest = new RecordsClient(client(new URL((await records.share(id)).url).hash.slice(1)));
  const { maskVersion } = await guest.shared(0);
  const waiting = guest.shared(seq, undefined, 25, undefined, maskVersion);
  await records.hideText(id, 'Acme');
  const hidden = await records.hideText(id, ' Acme ');
  expect(hidden).toMatchObject([{ text: 'Acme', hiddenBy: 'Reviewer' }]);
  expect((await waiting).maskVersion).not.toBe(maskVersion);
  expect(JSON.stringify(await guest.shared(0))).toContain('"Buy [masked]"');
  await expect(guest.hiddenTexts(id)).rejects.toMatchObject({ status: 401 });
  await expect(records.hideText(id, ' a ')).rejects.toMatchObject({ code: 'invalid_request' });

  expect(await records.showText(id, hidden[0]!.id)).toEqual([]);
  expect(JSON.stringify(await guest.shared(0))).toContain('"Buy Acme"');
});
