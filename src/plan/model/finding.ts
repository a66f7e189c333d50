// Import this file with `import type` where zod must not load.
import { z } from 'zod';

export const findingSchema = z.object({
  code: z.string(),
  severity: z.enum(['error', 'warning', 'info']),
  step: z.string().optional(),
  message: z.string(),
  remedy: z.string().optional(),
  path: z.array(z.string()).optional().describe('The steps of a cycle; each waits for the next.'),
  line: z.int().optional().describe('The line of the submitted file, from 1.'),
});

export type Finding = z.infer<typeof findingSchema>;
