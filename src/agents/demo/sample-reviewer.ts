// The reviewer of `demo --auto`. It approves everything, so only give it the token of the demo's own server.
import { setTimeout as sleep } from 'node:timers/promises';
import type { PlanholdClient } from '../../client/api.ts';

const MIN_PAUSE_MS = 20;

export async function reviewStory(client: PlanholdClient, id: string, pauseMs: number): Promise<void> {
  let answered: string | null = null;
  for (;;) {
    const { status, revision, steps, block, agentState, closingMessage } = await client.plan(id);
    if (status === 'completed' || status === 'rejected' || status === 'cancelled') return;
    const asked = steps.find(({ confirmationRequested }) => confirmationRequested);
    await sleep(Math.max(pauseMs, MIN_PAUSE_MS));
    if (block) await client.skip(id, block.step, 'A person took over, and did it by hand');
    else if (status === 'in_review') await client.review(id, { revision, decision: 'approve' });
    else if (asked) await client.confirm(id, asked.uid, { fingerprint: asked.fingerprint, decision: 'confirm' });
    else if (agentState === 'idle' && closingMessage !== answered) {
      answered = closingMessage;
      if (steps.every(({ observed }) => observed)) await client.accept(id);
      else await client.sendBack(id, 'Keep the sign-in, and do the step that is left');
    }
  }
}
