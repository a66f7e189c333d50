import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../server/testing/test-server.ts';
import { changedLines, changesFor, writeChange } from '../settings/changes.ts';
import { channelsIn } from './channels.ts';
import { probePlugin } from './doctor.ts';
import { missingSettings, openClawEdits, readConfig, settingsLeftToDo } from './setup.ts';

function homeWith(config, env = {}) {
  const home = temporaryFolder();
  const file = join(home, '.openclaw', 'openclaw.json');
  mkdirSync(join(home, '.openclaw'));
  writeFileSync(file, typeof config === 'string' ? config : JSON.stringify(config, null, 2));
  const target = { home, env, planhold: ['/bin/node', join(home, 'gone', 'main.js')] } as const;
  const change = (direction) => changesFor(openClawEdits(target), direction).map(writeChange).length;
  return { target, change, read: () => readFileSync(file, 'utf8') };
}

test('it allows the plugin, turns the old one off, and can be taken back', () => {
  const config = { plugins: { allow: ['planning'], entries: { planning: { config: {} } } } };
  const { target, change, read } = homeWith(config);
  expect([change('add'), change('add'), missingSettings(target)]).toEqual([4, 0, []]);
  expect(readConfig(target).plugins).toMatchObject({
    allow: ['planning', 'planhold'],
    entries: { planning: { enabled: false }, planhold: { enabled: true, hooks: { allowConversationAccess: true } } },
  });
  change('remove');
  expect([JSON.parse(read()), readdirSync(join(target.home, '.openclaw'))]).toEqual([config, ['openclaw.json']]);
});

test('what it shows of the settings is only its own entries', () => {
  const { target } = homeWith('{"channels":{"feishu":{"anyName":"hush"}}}');
  const shown = changesFor(openClawEdits(target), 'add').flatMap(changedLines);
  expect([shown.length, shown[1], shown.join().includes('hush')]).toEqual([
    3,
    '+ plugins.entries.planhold.enabled: true',
    false,
  ]);
});

test('a JSON5 file is left as it is, and the commands for it are given', () => {
  const text = "{ plugins: { allow: ['other'] } } // mine";
  const { target, change, read } = homeWith(text);
  expect([change('add'), read()]).toEqual([3, text]);
  expect(settingsLeftToDo(target, false).at(-1)).toContain(`openclaw config set plugins.allow '["other","planhold"]'`);
});

test('with Planhold gone, the installed plugin still loads, and blocks', async () => {
  const { target, change } = homeWith({});
  change('add');
  expect(await probePlugin(target, 'touch a')).toContain("Planhold's plugin did not load");
});

test('each account becomes a channel, with what it inherits, and a secret out of reach is only named', () => {
  const channels = {
    telegram: {
      botToken: '1:top',
      accounts: {
        ops: { botToken: { source: 'env', id: 'OPS' } },
        vault: { botToken: { source: 'exec', id: 'x' } },
        off: { botToken: '3:off', enabled: false },
      },
    },
    feishu: { domain: 'lark', accounts: { sales: { appId: 'cli_1', appSecret: 'hush' } } },
  };
  expect(channelsIn(homeWith({ channels }, { OPS: '2:ops' }).target)).toEqual([
    { name: 'openclaw-telegram', settings: { kind: 'telegram', secret: '1:top' } },
    { name: 'openclaw-telegram-ops', settings: { kind: 'telegram', secret: '2:ops', account: 'ops' } },
    { name: 'openclaw-telegram-vault' },
    { name: 'openclaw-feishu-sales', settings: { kind: 'lark', appId: 'cli_1', secret: 'hush', account: 'sales' } },
  ]);
  const own = {
    telegram: { botToken: '1:top', apiRoot: 'https://bots.test' },
    feishu: { domain: 'https://open.test/', appId: 'a', appSecret: 'b' },
  };
  expect(channelsIn(homeWith({ channels: own }).target).map(({ settings }) => settings?.url)).toEqual([
    'https://bots.test',
    'https://open.test/open-apis',
  ]);
});
