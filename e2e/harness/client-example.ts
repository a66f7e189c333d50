import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from 'playwright/test';
import type { Planhold } from './planhold.ts';

/** Runs one of examples/clients, and answers it: nothing may happen before the approval, or be sent before the confirmation. */
export async function reviewExample(planhold: Planhold, [program, ...args]: string[], settings = {}): Promise<void> {
  const { reviewer } = planhold;
  const env = {
    PATH: process.env.PATH,
    PYTHONUNBUFFERED: '1',
    PLANHOLD_URL: planhold.url,
    PLANHOLD_TOKEN: planhold.agentToken,
    ...settings,
  };
  const child = spawn(program!, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  let output = '';
  child.stdout.on('data', (text) => (output += text));
  try {
    await expect.poll(() => output, { timeout: 60_000 }).toMatch(/plans\/\w+\n$/);
    const id = /plans\/(\w+)/.exec(output)![1]!;
    await reviewer.review(id, { revision: 1, decision: 'approve' });
    const sending = async () => (await reviewer.plan(id)).steps[1]!;
    await expect.poll(sending, { timeout: 30_000 }).toMatchObject({ action: 'send to all subscribers' });
    expect(output).not.toContain('Sent');
    await reviewer.confirm(id, '2', { fingerprint: (await sending()).fingerprint, decision: 'confirm' });
    expect(await closed).toEqual([0, null]);
    expect(output).toContain('Rendered\nSent\n');
    expect((await reviewer.plan(id)).status).toBe('completed');
  } finally {
    child.kill();
  }
}
