// People, tokens and policies, as the API gives them. Import with `import type` where zod must not load.
import { z } from 'zod';
import { depthSchema, roleSchema } from './schema.ts';

export const memberSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    role: roleSchema,
    kind: z.enum(['token', 'invited', 'oidc']),
    project: z.string().nullable().describe('The only project that it reaches.'),
    createdAt: z.string(),
    createdBy: z.string(),
    revokedAt: z.string().nullable(),
  })
  .meta({ id: 'Member' });

const patterns = z.array(z.string().trim().min(1).max(500)).max(200).optional();
const minutes = z.number().positive().max(525_600).optional();

const allowanceSchema = z
  .object({
    tool: z.string(),
    action: z.string(),
    folder: z.string(),
    scriptsHash: z.string().describe('Of the scripts that the call ran when it was allowed.'),
    by: z.string(),
    at: z.string(),
  })
  .describe('One exact call, in one folder, that an admin chose not to be asked about again.');

// Strict, because a misspelt rule that was ignored would look like protection.
export const policySchema = z
  .strictObject({
    minDepth: depthSchema.optional(),
    confirmTools: patterns.describe('Steps that use one of these tools always need a confirmation.'),
    confirmCommands: patterns.describe('So do actions that contain one of these. * stands for anything.'),
    allowTools: patterns.describe('Tools that a hook need not ask about. It lifts no hold, guard or confirmTools.'),
    allowCommands: patterns.describe('The same for commands.'),
    allowances: z.array(allowanceSchema).max(1000).optional(),
    twoReviewers: z.boolean().optional().describe('A confirmation takes two different people.'),
    holdToPlan: z.boolean().optional().describe("A change outside a plan's files waits for a yes."),
    remindAfterMinutes: minutes,
    deadlineMinutes: minutes.describe('After this long unanswered, a review is rejected and a confirmation declined.'),
  })
  .meta({ id: 'Policy' });

export const policiesSchema = z.object({
  server: policySchema,
  projects: z.array(z.object({ project: z.string(), policy: policySchema })),
});

export type Member = z.infer<typeof memberSchema>;
export type Allowance = z.infer<typeof allowanceSchema>;
export type Policy = z.infer<typeof policySchema> & {
  /** When the deadline was last set or shortened, in epoch milliseconds. The server keeps it, and never sends it. */
  deadlineSince?: number;
};
export type Policies = z.infer<typeof policiesSchema>;
