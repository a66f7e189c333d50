// Import with `import type` where zod must not load.
import { z } from 'zod';
import { MOST_FACTS, type ProjectFacts } from '../model/project-facts.ts';

const name = z.string().max(1000);
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item).max(MOST_FACTS).default([]);

export const projectFactsSchema: z.ZodType<ProjectFacts> = z.object({
  existing: listOf(name),
  missing: listOf(z.object({ path: name, near: name.optional() })),
  uncommitted: listOf(name),
  lacking: listOf(z.object({ kind: z.enum(['script', 'file', 'program']), name })),
});
