export const DEMO_PROJECT = 'demo';
export const DEMO_AGENT = 'Sample agent';

/** The sample agent's plans count in no statistic, and send no card or trace. A user's project may be named demo too. */
export function isDemo({ project, agent }: { project: string | null; agent: string }): boolean {
  return project === DEMO_PROJECT && agent === DEMO_AGENT;
}

const STORY_NAMES = ['migration', 'coding', 'mission'] as const;

export type StoryName = (typeof STORY_NAMES)[number];

/** `repository` is no story of reports: its agent really changes a temporary repository. */
export const DEMO_NAMES = [...STORY_NAMES, 'repository'] as const;

export type DemoName = (typeof DEMO_NAMES)[number];
