import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { programCall } from './program-call.ts';

const folder = mkdtempSync(join(tmpdir(), 'planhold tools '));
for (const name of ['npm', 'npm.cmd', 'git.exe', 'git.cmd']) writeFileSync(join(folder, name), '');
const windows = { platform: 'win32', env: { PATH: folder } } as const;
afterAll(() => rmSync(folder, { recursive: true }));

test('a real program is started as it is', () => {
  expect(programCall(['git', 'log', '--format=%h'], windows)).toEqual({
    file: 'git',
    args: ['log', '--format=%h'],
    options: {},
  });
  expect(programCall(['npm', 'test'], { ...windows, platform: 'darwin' }).file).toBe('npm');
});

test('a batch file on Windows gets its arguments as text', () => {
  expect(programCall(['npm', 'test', 'a & b', '', 'C:\\out\\'], windows)).toEqual({
    file: 'cmd.exe',
    args: ['/d', '/v:off', '/s', '/c', `""${join(folder, 'npm.cmd')}" test "a & b" "" "C:\\out\\\\""`],
    options: { windowsVerbatimArguments: true },
  });
});

test.each(['%PATH%', 'a" & b', 'a\nb'])('a batch file is not given %j, which it would change', (word) => {
  expect(() => programCall(['npm', word], windows)).toThrow('is a batch file');
});
