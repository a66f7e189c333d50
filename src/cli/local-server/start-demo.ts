import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type DemoOptions, playStory, submitStory } from '../../agents/demo/sample-agent.ts';
import { STORIES } from '../../agents/demo/story.ts';
import type { PlanholdClient } from '../../client/api.ts';
import type { Next, Plan } from '../../plan/model/schema.ts';
import { STORY_NAMES } from '../../plan/record/demo-project.ts';
import { printProgress } from '../io/output.ts';

/** `repository` changes files, so only the command line has it. */
export const DEMO_NAMES = [...STORY_NAMES, 'repository'] as const;

export type DemoName = (typeof DEMO_NAMES)[number];

interface Demo {
  plan: Plan;
  play: (options: DemoOptions) => Promise<Next>;
}

export async function startDemo(client: PlanholdClient, name: DemoName): Promise<Demo> {
  if (name !== 'repository') {
    const plan = await submitStory(client, STORIES[name]);
    return { plan, play: (options) => playStory(client, STORIES[name], plan.id, options) };
  }
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'planhold-demo-')));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  const agent = new (await import('../../agents/demo/hooked-agent.ts')).HookedAgent(client, folder);
  const plan = await agent.submit();
  printProgress(`The repository is ${agent.root}, until the demo ends.`);
  return { plan, play: (options) => agent.play(plan.id, options) };
}
