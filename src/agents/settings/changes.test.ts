import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../server/testing/test-server.ts';
import { HOOKED_AGENTS } from '../run-hook.ts';
import { SETUPS } from '../setups.ts';
import { changesFor, writeChange } from './changes.ts';
import { windowsLine } from './setup.ts';

function project(files = {}) {
  const folder = temporaryFolder();
  for (const [name, text] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const change = (agent, direction, main = '/my tools/cli/main.js') => {
    const place = { project: folder, home: folder, env: {}, planhold: ['/bin/node', main] } as const;
    const changes = changesFor(SETUPS[agent].edits(place), direction);
    changes.forEach(writeChange);
    return changes.length;
  };
  return { folder, change, read: (name) => readFileSync(join(folder, name), 'utf8') };
}

test.each(HOOKED_AGENTS)('%s: connecting twice changes nothing more, and undoing leaves nothing', (agent) => {
  const { folder, change } = project();
  expect(change(agent, 'add')).toBeGreaterThan(2);
  expect(change(agent, 'add')).toBe(0);
  change(agent, 'remove');
  expect([readdirSync(folder), change(agent, 'remove')]).toEqual([[], 0]);
});

test("comments, tabs, a byte order mark and the user's own hooks stay, and a moved Planhold replaces its old self", () => {
  const own =
    '\ufeff{\r\n\t// mine\r\n\t"hooks": {\r\n\t\t"BeforeTool": [\r\n\t\t\t{\r\n\t\t\t\t"matcher": "x"\r\n\t\t\t}\r\n\t\t]\r\n\t}\r\n}\r\n';
  const { change, read } = project({ '.gemini/settings.json': own });
  change('gemini', 'add');
  change('gemini', 'add', '/moved/cli/main.js');
  const { BeforeTool } = parse(read('.gemini/settings.json').slice(1)).hooks;
  expect(BeforeTool).toMatchObject([{ matcher: 'x' }, { hooks: [{ command: expect.stringContaining('/moved/') }] }]);
  change('gemini', 'remove');
  expect(read('.gemini/settings.json')).toBe(own);
});

test('a TOML file comes back as it was', () => {
  const own = 'model = "x" # mine\n\n[mcp_servers.other]\ncommand = "y"\n';
  const { change, read } = project({ '.codex/config.toml': own });
  change('codex', 'add');
  expect(read('.codex/config.toml')).toContain('args = ["/my tools/cli/main.js","mcp"]');
  change('codex', 'remove');
  expect(read('.codex/config.toml')).toBe(own);
});

test('a broken settings file is named, and no file is written', () => {
  const { folder, change } = project({ '.mcp.json': '{\n"a": oops }' });
  expect(() => change('claude', 'add')).toThrow(/\.mcp\.json: line 2 is not JSON/);
  expect(existsSync(join(folder, '.claude'))).toBe(false);
});

test('on Windows a hook starts with a bare program, which PowerShell needs', () => {
  const line = (node) => windowsLine([node, 'C:\\my tools\\cli\\hook.cjs', 'gemini']);
  expect(line('C:\\nvm\\node.exe')).toBe('C:/nvm/node.exe "C:/my tools/cli/hook.cjs" gemini');
  expect(line('C:\\Program Files\\nodejs\\node.exe')).toBe('node "C:/my tools/cli/hook.cjs" gemini');
});
