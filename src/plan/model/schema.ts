// The plan as the API and `check --json` give it. Import this file with `import type` wherever
// start-up time or bundle size matters: at run time it loads zod.
import { z } from 'zod';
import { type Finding, findingSchema } from './finding.ts';
import { mapDetails } from './step-fields.ts';

export const depthSchema = z.enum(['light', 'standard', 'deep']);
export const roleSchema = z.enum(['agent', 'reviewer', 'viewer', 'admin']);
export const holdSchema = z.enum(['pause', 'block', 'review']);
export const stepStatusSchema = z.enum(['pending', 'in_progress', 'completed', 'failed', 'cancelled']);
export const planStatusSchema = z.enum([
  'draft',
  'in_review',
  'changes_requested',
  'active',
  'paused',
  'blocked',
  'completed',
  'rejected',
  'cancelled',
]);

export const actorSchema = z.object({ id: z.string(), name: z.string(), role: roleSchema });

export const flagSchema = z.object({
  kind: z.enum(['capability', 'environment', 'input', 'irreversible', 'other']),
  text: z.string(),
  step: z.string().optional(),
});
export const riskSchema = z.object({ risk: z.string(), mitigation: z.string(), severity: z.string() });
export const apiSchema = z.object({ name: z.string(), versionRequirement: z.string(), purpose: z.string() });
export const fileSchema = z.object({
  path: z.string(),
  changeType: z.string(),
  inferred: z.literal(true).optional().describe("Taken from the plan's words, where it gives no list as data."),
});
export const checkSchema = z.object({
  text: z.string(),
  command: z.string().nullable().describe('Null for one that a person does.'),
  state: z.enum(['not_run', 'passed', 'failed', 'stale', 'unclear']),
});

export const confirmationSchema = z.object({
  state: z.enum(['valid', 'used', 'lapsed', 'revoked', 'declined', 'awaiting_second', 'seconded']),
  fingerprint: z.string(),
  action: z.string().nullable(),
  attempt: z.int(),
  by: actorSchema,
  at: z.string(),
  comment: z.string().nullable(),
  lapsedBecause: z.string().optional(),
});

export const commentSchema = z.object({
  seq: z.int(),
  at: z.string(),
  author: actorSchema,
  revision: z.int(),
  kind: z.enum([
    'approve',
    'request_changes',
    'reject',
    'confirm',
    'decline',
    'fail',
    'skip',
    'pause',
    'resume',
    'cancel',
    'retry',
    'hand_back',
    'send_back',
    'undo',
    'comment',
    'answer',
    'unexpected',
    'reply',
  ]),
  text: z.string(),
  step: z.string().optional(),
  stepTitle: z.string().optional().describe("The step's title when the comment was made."),
  quote: z.string().optional().describe('The passage that it is about, or the question that it answers.'),
  state: z
    .enum(['open', 'addressed', 'orphaned'])
    .optional()
    .describe('Absent on answers and on notes with a decision.'),
  sentAt: z.int().optional().describe('The seq of the latest decision that took it along.'),
  settledIn: z.int().optional().describe('The revision that addressed or orphaned it.'),
});

export const progressSchema = z
  .object({
    total: z.int(),
    pending: z.int(),
    running: z.int(),
    completed: z.int(),
    cancelled: z.int(),
    failed: z.int().describe('Failed and not replaced.'),
    replaced: z.int(),
    flagged: z.int().describe('Completed after a step that has since failed.'),
  })
  .describe('Counts of steps, groups left out.');

export const stepSchema = z
  .object({
    id: z.string(),
    uid: z.string(),
    title: z.string(),
    description: z.string(),
    dependsOn: z.array(z.string()),
    impliedDependsOn: z.array(z.string()),
    parent: z.string().nullable(),
    isGroup: z.boolean(),
    ...mapDetails(() => z.string().nullable()),
    files: z.array(z.string()).describe('The paths that it means to create, change or delete.'),
    irreversible: z.boolean(),
    irreversibleReason: z.string().nullable(),
    status: stepStatusSchema,
    observed: z
      .object({ calls: z.int(), files: z.array(z.string()), current: z.boolean() })
      .nullable()
      .describe('Changing work that Planhold saw and attributed to the step. It never sets the status.'),
    attempts: z.int().describe('How often the step has started.'),
    replaces: z.string().nullable(),
    replacedBy: z.array(z.string()),
    failure: z.string().nullable(),
    skippedBy: actorSchema.nullable(),
    flagged: z.boolean(),
    evidence: z.string().nullable(),
    unverified: z.boolean(),
    worker: z.string().nullable(),
    startedAt: z.string().nullable(),
    endedAt: z.string().nullable(),
    fingerprint: z.string(),
    action: z.string().nullable(),
    needsConfirmation: z.boolean(),
    confirmationRequested: z.boolean(),
    confirmations: z.array(confirmationSchema),
    brief: z
      .string()
      .optional()
      .describe('For whoever carries it out. From start, and on the first ready steps of next.'),
  })
  .meta({ id: 'Step' });

export const blockSchema = z.object({
  cause: z.enum(['max_attempts', 'max_steps']),
  step: z.string(),
  reason: z.string(),
});

export const planSchema = z
  .object({
    id: z.string(),
    url: z.string(),
    key: z.string().nullable(),
    project: z.string().nullable(),
    agent: z.string(),
    title: z.string(),
    goal: z.string(),
    doneWhen: z.string(),
    assumptions: z.array(z.string()),
    notes: z.string().describe('The Markdown of the file that belongs to no step or field.'),
    enforcedBy: z.string().nullable().describe('The agent whose hook holds it. Null where the agent only cooperates.'),
    agentState: z.enum(['working', 'waiting', 'idle', 'ended']).nullable().describe('Null with no hook.'),
    closingMessage: z.string().nullable().describe('What the agent said when its turn last ended.'),
    depth: depthSchema,
    status: planStatusSchema,
    holds: z.array(holdSchema),
    block: blockSchema.nullable(),
    maxAttempts: z.int(),
    maxSteps: z.int().nullable(),
    revision: z.int(),
    seq: z.int(),
    createdAt: z.string(),
    updatedAt: z.string(),
    progress: progressSchema,
    steps: z.array(stepSchema),
    flags: z.array(flagSchema),
    risks: z.array(riskSchema),
    apis: z.array(apiSchema),
    files: z.array(fileSchema),
    checks: z.array(checkSchema).describe('How the plan says that its work will be verified.'),
    estimatedLoc: z.number().nullable(),
    findings: z.array(findingSchema),
    comments: z.array(commentSchema),
    source: z.object({ format: z.string(), text: z.string() }),
  })
  .meta({ id: 'Plan' });

export const askSchema = z
  .object({
    kind: z.enum(['blocked', 'review', 'confirmation', 'flagged', 'question', 'paused']),
    call: z.int().optional().describe('The unplanned call to confirm.'),
    question: z.int().optional(),
    since: z.string(),
    expiresAt: z.string().optional().describe("When a policy's deadline refuses it."),
    text: z.string(),
    step: z.string().optional(),
  })
  .describe('Something that waits for a person.');

export const planSummarySchema = planSchema
  .pick({
    id: true,
    url: true,
    key: true,
    project: true,
    agent: true,
    enforcedBy: true,
    title: true,
    depth: true,
    status: true,
    holds: true,
    block: true,
    revision: true,
    seq: true,
    createdAt: true,
    updatedAt: true,
    progress: true,
  })
  .extend({
    asks: z.array(askSchema),
    remindedAt: z.string().nullish(),
    workedOn: z.int().optional().describe('Steps that Planhold saw worked on, and that nobody has reported.'),
    check: z
      .enum(['due', 'not_checked'])
      .optional()
      .describe('The agent has ended its turn, or the run was left, and nobody has accepted it.'),
    imported: z.boolean().optional().describe("Another server's run, which can only be read."),
    section: z.enum(['waiting', 'running', 'finished']),
    archived: z.boolean().optional(),
    match: z
      .object({ kind: z.enum(['command', 'file', 'reason', 'comment', 'note', 'message']), text: z.string() })
      .optional()
      .describe('In a search: the masked line of the run that has the words.'),
  })
  .meta({ id: 'PlanSummary' });

export const nextSchema = z
  .object({
    action: z.enum(['stop', 'done', 'revise', 'wait', 'run', 'replan']),
    status: planStatusSchema,
    steps: z.array(stepSchema),
    running: z.array(stepSchema),
    failed: z.array(stepSchema),
    revision: z.int(),
    seq: z.int(),
    comments: z.array(commentSchema),
    errors: z.array(findingSchema),
    message: z.string(),
    url: z.string(),
  })
  .meta({ id: 'Next' });

export type Depth = z.infer<typeof depthSchema>;
export type Role = z.infer<typeof roleSchema>;
export type Hold = z.infer<typeof holdSchema>;
export type StepStatus = z.infer<typeof stepStatusSchema>;
export type PlanStatus = z.infer<typeof planStatusSchema>;
export type Actor = z.infer<typeof actorSchema>;
export type Flag = z.infer<typeof flagSchema>;
export type Risk = z.infer<typeof riskSchema>;
export type Api = z.infer<typeof apiSchema>;
export type AffectedFile = z.infer<typeof fileSchema>;
export type Check = z.infer<typeof checkSchema>;
export type { Finding };
export type Confirmation = z.infer<typeof confirmationSchema>;
export type Comment = z.infer<typeof commentSchema>;
export type Progress = z.infer<typeof progressSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Block = z.infer<typeof blockSchema>;
export type Plan = z.infer<typeof planSchema>;
export type Ask = z.infer<typeof askSchema>;
export type PlanSummary = z.infer<typeof planSummarySchema>;
export type Next = z.infer<typeof nextSchema>;
