// The services' own pace makes these slow, so they run side by side.
import { Webhook } from 'standardwebhooks';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { BOT_SECRET, listening, SLOW_DOWN, standIn } from '../../channels/testing/stand-ins.ts';
import { step } from '../../plan/testing/scene.ts';
import { startPostgres } from '../../store/testing/postgres.ts';
import { planFile, temporaryFolder, testServer } from '../testing/test-server.ts';

const CHATS = { telegram: '-1001', slack: 'U1', feishu: 'oc_1' };
const KINDS = Object.keys(CHATS);
const soon = (check) => vi.waitFor(check, { timeout: 45_000, interval: 100 });
const two = [step('a'), step('b')];

const cleanUps: (() => unknown)[] = [];
const atEnd = (cleanUp) => cleanUps.unshift(cleanUp);
afterAll(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
});
const newServer = (options = {}) => testServer({ data: temporaryFolder(atEnd), atEnd, ...options });

async function withChannel(kind, more = {}, options = {}) {
  const [service, server] = [await standIn(kind), await newServer(options)];
  atEnd(service.close);
  await server.team.saveChannel(kind, { ...service.settings, chat: CHATS[kind], ...more });
  return { service, ...server };
}

async function finish(agent, plan, steps) {
  for (const { id } of steps) {
    await agent.start(plan, id);
    await agent.complete(plan, id);
  }
}

describe.concurrent.each(KINDS)('%s', (kind) => {
  test('200 quick changes leave one card with the final state, through a 429 and a restart', async () => {
    const steps = Array.from({ length: 100 }, (_, at) => step(`s${at}`));
    const { service, agent, stop, data } = await withChannel(kind);
    const { id } = await agent.submit(planFile(steps));
    await soon(() => expect(service.messages.size).toBe(1));
    service.scripted.push(SLOW_DOWN[kind]!);
    await finish(agent, id, steps.slice(0, 50));
    await soon(() => expect(service.scripted).toEqual([]));
    await stop();
    const second = await newServer({ data });
    await finish(second.agent, id, steps.slice(50));
    await second.stop();
    await newServer({ data });
    await soon(() => expect(service.shown()).toEqual([expect.stringContaining('Completed · 100 of 100 done')]));
    expect(service.violations).toEqual([]);
    expect(service.calls).toBeLessThan(30);
  });

  test('a plan of 500 awkward steps gives a useful card with no mention or secret, and a hold a message of its own', async () => {
    const awkward = '@all <at id=all></at> <!channel> [x](y) PASSWORD=hunter22 '.padEnd(400, '<&字');
    const steps = Array.from({ length: 500 }, (_, at) =>
      step(`s${at}`, '', { title: at === 400 ? 'The broken one' : awkward, status: at === 400 ? 'failed' : undefined }),
    );
    const { service, agent } = await withChannel(kind);
    const { url } = await agent.submit(planFile(steps, { title: awkward, depth: 'deep' }));
    await soon(() =>
      expect(service.shown()).toEqual([
        expect.stringMatching(/The broken one.*476 more/s),
        expect.stringMatching(/Waiting for you.*Review this plan/s),
      ]),
    );
    expect(service.shown()[1]).toContain(url);
    expect([service.violations, service.shown().join().includes('hunter22')]).toEqual([[], false]);
  });

  test('a deleted card is posted anew', async () => {
    const { service, agent } = await withChannel(kind);
    const { id } = await agent.submit(planFile(two));
    await soon(() => expect(service.messages.size).toBe(1));
    service.messages.clear();
    await finish(agent, id, two);
    await soon(() => expect(service.shown()).toEqual([expect.stringContaining('2 of 2 done')]));
  });

  test('a wrong secret is told in plain words, and never shown', async () => {
    const { team, service } = await withChannel(kind, { secret: 'wrong-secret' });
    const { failure } = await team.testChannel(kind);
    const channels = await team.channels();
    expect(channels[0]?.lastFailure?.text).toBe(failure);
    expect(failure).toMatch(/does not know the bot's token|Feishu refused/);
    expect(JSON.stringify(channels)).not.toContain('wrong-secret');
    await expect(
      team.saveChannel(kind, { ...service.settings, url: `${service.settings.url}/elsewhere`, secret: undefined }),
    ).rejects.toThrow(/needs its secret/);
  });
});

describe.concurrent('where a card goes', () => {
  test('into its conversation, by its account; on another service, nowhere', async () => {
    const { service, agent, team } = await withChannel('telegram');
    const other = await standIn('telegram');
    atEnd(other.close);
    await team.saveChannel('support', { ...other.settings, account: 'support' });
    const from = (conversation) =>
      agent.submit(planFile(two), { conversation: { channel: 'telegram', ...conversation } });
    await from({ channel: 'discord', chat: '9' });
    await from({ chat: 'telegram:-5:topic:7', account: 'support' });
    await from({ chat: '-6', thread: '1', account: 'unknown' });
    await soon(() => expect([service.messages.size, other.messages.size]).toEqual([1, 1]));
    expect(
      [...other.messages.values(), ...service.messages.values()].map(({ sent }) => [
        sent.chat_id,
        sent.message_thread_id,
      ]),
    ).toEqual([
      ['-5', 7],
      ['-6', undefined],
    ]);
  });

  test('after a group that became a supergroup, and without a button that Telegram refuses', async () => {
    const { service, agent } = await withChannel('telegram', {}, { publicUrl: 'https://planhold.example' });
    service.scripted.push(
      [
        400,
        { ok: false, description: 'Bad Request: group chat was upgraded', parameters: { migrate_to_chat_id: -1002 } },
      ],
      [400, { ok: false, description: 'Bad Request: BUTTON_URL_INVALID' }],
    );
    const { url } = await agent.submit(planFile(two));
    await soon(() =>
      expect([...service.messages.values()]).toMatchObject([{ chat: '-1002', shown: expect.stringContaining(url) }]),
    );
  });

  test("with a new token, and without the plan's words, where Feishu asks for that", async () => {
    const { service, agent } = await withChannel('feishu');
    service.scripted.push([400, { code: 99991663 }], [400, { code: 230028 }]);
    await agent.submit(planFile(two, { title: 'Call 555 0100' }));
    await soon(() => expect(service.shown()).toEqual([expect.stringContaining('0 of 2 done')]));
    expect(service.shown()[0]).not.toMatch(/555|Do a/);
  });

  test('once, although two servers work the outbox', async () => {
    const postgres = await startPostgres();
    atEnd(postgres.remove);
    const database = await postgres.newDatabase();
    const second = await newServer({ database, publicUrl: 'https://planhold.example' });
    const { service, agent } = await withChannel('slack', {}, { database, publicUrl: 'https://planhold.example' });
    const { id } = await agent.submit(planFile(two));
    await finish(second.agent, id, two);
    await soon(() => expect(service.shown()).toEqual([expect.stringContaining('2 of 2 done')]));
    expect(service.violations).toEqual([]);
  });
});

describe.concurrent('webhooks', () => {
  test('are signed, come in order, are tried again under the same id, and wait for no dead service', async () => {
    const { team, agent, reviewer } = await newServer();
    const dead = await listening(() => new Promise(() => {}));
    const received: any[] = [];
    const receiver = await listening(({ headers }, body) => {
      received.push({ id: headers['webhook-id'], ...(new Webhook(secret!).verify(body, headers) as object) });
      return [received.length === 1 ? 500 : 204, {}];
    });
    atEnd(() => [dead.close(), receiver.close()]);
    await team.saveChannel('dead', { kind: 'telegram', url: dead.url, secret: BOT_SECRET, chat: '1' });
    const { secret } = await team.saveChannel('hook', { kind: 'webhook', url: receiver.url });

    const { id } = await agent.submit(planFile([step('a')], { depth: 'deep' }));
    await reviewer.review(id, { revision: 1, decision: 'approve' });
    await agent.fail(id, 'a', { reason: 'postgres://shop:hunter22@db refused' });
    await finish(agent, id, [step('a')]);
    await soon(() =>
      expect(received.map(({ type }) => type)).toEqual([
        'hold.opened',
        'hold.opened',
        'decision.made',
        'step.failed',
        'plan.completed',
      ]),
    );
    expect(received[0].id).toBe(received[1].id);
    expect(received[3].data).toMatchObject({
      plan: { id },
      step: { id: 'a' },
      text: 'postgres://shop:[masked]@db refused',
    });
  });

  test('end at a 410, until the channel is saved again', async () => {
    const { team, agent } = await newServer();
    const statuses = [410, 200];
    const receiver = await listening(() => [statuses.shift() ?? 200, {}]);
    atEnd(receiver.close);
    await team.saveChannel('hook', { kind: 'webhook', url: receiver.url });
    await agent.submit(planFile(two, { depth: 'deep' }));
    await soon(async () => expect((await team.channels())[0]?.lastFailure?.text).toContain('gone'));
    expect(statuses).toEqual([200]);
    await team.saveChannel('hook', { kind: 'webhook', url: receiver.url });
    await soon(() => expect(statuses).toEqual([]));
  });
});

test.concurrent('a card that a wrong token stopped is sent once the right one is saved', async () => {
  const { service, agent, team } = await withChannel('slack', { secret: 'wrong' });
  await agent.submit(planFile(two, { depth: 'deep' }));
  await soon(async () => expect((await team.channels())[0]?.lastFailure).not.toBeNull());
  await team.saveChannel('slack', { ...service.settings, chat: CHATS.slack });
  await soon(() => expect(service.shown()).toEqual([expect.any(String), expect.stringContaining('Waiting for you')]));
});

test.concurrent("every general channel gets a card, unless the plan's project has channels of its own", async () => {
  const { service, agent, team } = await withChannel('slack');
  await team.saveChannel('alerts', { ...service.settings, chat: 'U2' });
  await team.saveChannel('same chat', { ...service.settings, chat: 'U2' });
  await team.saveChannel('shop', { ...service.settings, chat: 'U3', project: 'shop' });
  await agent.submit(planFile(two, { title: 'General' }));
  await agent.submit(planFile(two, { title: 'Private' }), { project: 'shop' });
  const cards = () =>
    [...service.messages.values()].map(({ chat, shown }) => `${chat.at(-1)} ${/General|Private/.exec(shown)}`);
  await soon(() => expect(cards().sort()).toEqual(['1 General', '2 General', '3 Private']));
});

test.concurrent("a channel's proxy keeps its password, and never gives it back", async () => {
  const asked: string[] = [];
  const proxy = await listening(({ url, headers }) => {
    asked.push(`${url} ${headers['proxy-authorization']}`);
    return [200, { ok: true, result: { message_id: 1, chat: { id: 1 } } }];
  });
  atEnd(proxy.close);
  const { team } = await newServer();
  const settings = { kind: 'telegram', chat: '1', url: 'http://telegram.invalid' } as const;
  await team.saveChannel('bot', { ...settings, secret: BOT_SECRET, proxy: proxy.url.replace('//', '//bot:word@') });
  const [listed] = await team.channels();
  expect(listed?.proxy).not.toContain('word');
  await team.saveChannel('bot', { ...settings, proxy: listed?.proxy });
  await team.testChannel('bot');
  expect(asked).toEqual([`http://telegram.invalid/bot${BOT_SECRET}/sendMessage Basic ${btoa('bot:word')}`]);
  await expect(team.saveChannel('bot', { ...settings, proxy: proxy.url })).rejects.toThrow('its secret');
});
