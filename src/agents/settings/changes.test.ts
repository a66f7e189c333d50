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
    const target = { project: folder, home: folder, env: {}, planhold: ['/bin/node', main] } as const;
    const changes = changesFor(SETUPS[agent].edits(target), direction);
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

test.each(['\n', '\r\n'])('a wrapped TOML list is kept, replaced and removed whole (line ending %j)', (ending) => {
  const before = 'note = """\n[mcp_servers.planhold]\n"""\nbig = 9223372036854775807 # mine\n';
  const after = '\n# theirs\n[mcp_servers.other]\nargs = [\n  "a",\n]\n';
  const args = 'args = [\n  # Planhold ]\n  "/my tools/cli/main.js",\n\n  \'mcp\',\n]\n';
  const variables = 'env_vars = [\n"PLANHOLD_URL", "PLANHOLD_TOKEN",\n"PLANHOLD_HOME"]\n';
  const file = (...parts) => parts.join('').replaceAll('\n', ending);
  const withArgs = (list) =>
    file(
      before,
      '\n[mcp_servers."planhold"]\ncommand = "/bin/node" # node\n',
      list,
      '\n',
      variables,
      'startup_timeout_sec = 9\n',
      after,
    );
  const { change, read } = project({ '.codex/config.toml': withArgs(args) });
  change('codex', 'add');
  expect(read('.codex/config.toml')).toBe(withArgs(args));
  change('codex', 'add', '/moved/cli/main.js');
  expect(read('.codex/config.toml')).toBe(withArgs('args = ["/moved/cli/main.js","mcp"]\n'));

  const undone = project({ '.codex/config.toml': withArgs(args) });
  undone.change('codex', 'remove');
  expect(undone.read('.codex/config.toml')).toBe(file(before, after));
});

test.each([
  ['a = 1\nb = oops\n', /config\.toml: line 2 is not TOML/],
  ['[mcp_servers]\nplanhold = { command = "x" }\n', /sets mcp_servers\.planhold outside/],
])('a TOML file that cannot be edited is named and left alone: %j', (own, message) => {
  const { change, read } = project({ '.codex/config.toml': own });
  expect(() => change('codex', 'add')).toThrow(message);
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
