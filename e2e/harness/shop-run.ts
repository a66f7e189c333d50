import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { undoHere } from '../../src/agents/checkpoints/undo.ts';
import { HookedAgent } from '../../src/agents/demo/hooked-agent.ts';
import { ChangesClient } from '../../src/client/changes.ts';
import { orderFor } from '../../src/plan/api/changes.ts';
import type { Plan } from '../../src/plan/model/schema.ts';
import type { Planhold } from './planhold.ts';

/** The `repository` demo up to the end of its first turn, with its change off plan undone, and then accepted. */
export async function shopRun({ home, agent, reviewer }: Planhold, stepMs = 0): Promise<Plan> {
  const folder = join(realpathSync(home), 'shop-run');
  mkdirSync(folder);
  const hooked = new HookedAgent(agent, folder);
  const { id } = await hooked.submit();
  const stop = new AbortController();
  const playing = hooked.play(id, { stepMs, signal: stop.signal });
  await sleep(4 * stepMs);
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  while ((await reviewer.plan(id)).agentState !== 'idle') await sleep(50);
  await sleep(4 * stepMs);
  stop.abort();

  const changes = new ChangesClient(reviewer);
  const order = orderFor((await changes.previewUndo(id, { path: 'src/auth.js' })).changes);
  const undo = await changes.requestUndo(id, { ...order, reason: 'Keep the sign-in' });
  const result = await undoHere(id, undo, { folder: join(folder, 'checkpoints') });
  if (result) await changes.reportUndo(id, undo.id, result);
  const plan = await reviewer.accept(id);
  await playing.catch(() => undefined);
  return plan;
}
