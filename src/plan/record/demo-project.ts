/** The sample agent's plans go here, and count in no statistic or trace unless asked for by name. */
export const DEMO_PROJECT = 'demo';

export const STORY_NAMES = ['migration', 'coding', 'mission'] as const;

export type StoryName = (typeof STORY_NAMES)[number];
