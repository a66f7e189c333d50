import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type DemoOptions, playStory, submitStory } from '../../agents/demo/sample-agent.ts';
import { STORIES } from '../../agents/demo/story.ts';
import type { PlanholdClient } from '../../client/api.ts';
import type { Next, Plan } from '../../plan/model/schema.ts';
import type { DemoName } from '../../plan/record/demo-project.ts';
import { checkpointOptions, forgetCheckpoints } from './checkpoint-folder.ts';

interface Demo {
  plan: Plan;
  /** The repository that it changes, which is removed when it ends. */
  root?: string;
  play: (options: DemoOptions) => Promise<Next>;
}

export async function startDemo(client: PlanholdClient, name: DemoName): Promise<Demo> {
  if (name !== 'repository') {
    const plan = await submitStory(client, STORIES[name]);
    return { plan, play: (options) => playStory(client, STORIES[name], plan.id, options) };
  }
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'planhold-demo-')));
  const remove = (): void => {
    process.off('exit', remove);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  process.on('exit', remove);
  const agent = new (await import('../../agents/demo/hooked-agent.ts')).HookedAgent(
    client,
    folder,
    checkpointOptions().folder,
  );
  const plan = await agent.submit();
  const cleanUp = (): Promise<void> => forgetCheckpoints([plan.id]).finally(remove);
  return { plan, root: agent.root, play: (options) => agent.play(plan.id, options).finally(cleanUp) };
}
