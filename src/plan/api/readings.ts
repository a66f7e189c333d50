// The other ways in which a plan's text could be read. Import with `import type` where zod must not load.
import { z } from 'zod';

export const readingSchema = z.object({
  id: z.string().describe('Valid for this text only.'),
  label: z.string(),
  titles: z.array(z.string()).describe('Of its first steps.'),
  steps: z.int(),
  current: z.boolean().describe('The plan has these steps now.'),
});

export type Reading = z.infer<typeof readingSchema>;
