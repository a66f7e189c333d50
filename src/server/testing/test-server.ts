// A real server on a free port, with a real store in a temporary folder.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { PlanholdClient } from '../../client/api.ts';
import { TeamClient } from '../../client/team.ts';
import { openStore } from '../../store/store.ts';
import { buildApp } from '../app.ts';
import { listen } from '../http/listen.ts';

export const TOKENS = { agent: 'agent-test-token', reviewer: 'reviewer-test-token', admin: 'admin-test-token' };

/** Tests that run side by side pass their own `atEnd`. */
export function temporaryFolder(atEnd: (cleanUp) => unknown = onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), 'planhold test '));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** It stops when the test ends. */
export async function testServer({ data = temporaryFolder(), database, atEnd = onTestFinished, ...options }: any = {}) {
  const store = await openStore({ data, database });
  const tokens = { ...TOKENS, agent: [TOKENS.agent] };
  const app = await buildApp({ store, host: '127.0.0.1', tokens, ...options });
  const { url } = await listen(app, '127.0.0.1', [0]);
  let stopping;
  const stop = () => {
    stopping ??= app.close().then(() => store.close());
    return stopping;
  };
  atEnd(stop);

  /** A request as curl would send it. An object body goes as JSON. */
  const call = async (method, path, { token = TOKENS.agent, body, headers, signal }: any = {}) => {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      signal,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: body?.constructor === Object ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  };
  const agent = new PlanholdClient({ url, token: TOKENS.agent });
  const reviewer = new PlanholdClient({ url, token: TOKENS.reviewer });
  const client = (token) => new PlanholdClient({ url, token });
  return { url, data, store, app, stop, call, agent, reviewer, client, team: new TeamClient(client(TOKENS.admin)) };
}

/** A plan file in Planhold's JSON. */
export function planFile(steps, fields = {}) {
  return JSON.stringify({ title: 'A plan', ...fields, steps });
}
