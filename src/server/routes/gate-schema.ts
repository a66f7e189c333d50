// The body of POST /gate. src/plan/api/gate.ts has its types, and says what each member means.

import { z } from 'zod';
import { projectFactsSchema } from '../../plan/api/project-facts.ts';
import { conversationSchema } from '../../plan/model/channel.ts';
import { LIMITS } from '../../plan/model/limits.ts';
import { depthSchema, stepStatusSchema } from '../../plan/model/schema.ts';
import { pathField as path } from '../runs/run-schema.ts';
import { checkpointSchema, pathsField as paths } from './changes-schema.ts';
import { nameField, textField } from './fields.ts';

const fileText = z.string().max(LIMITS.fileBytes);
const todo = z.object({
  id: nameField.optional(),
  title: textField.optional(),
  status: z.enum(['pending', 'in_progress', 'completed', 'cancelled']).optional(),
});

const listedStep = z.object({
  id: nameField.optional(),
  content: textField.trim().min(1),
  status: stepStatusSchema,
  blockedBy: z.array(z.union([nameField, z.int()])).optional(),
  replaces: nameField.optional(),
  irreversible: z.boolean().optional(),
  doneWhen: textField.optional(),
  evidence: textField.optional(),
  reason: textField.optional(),
});

const span = z.tuple([z.int(), z.int()]);
const hazard = z.object({
  kind: nameField,
  rule: nameField,
  target: fileText.nullable(),
  effect: textField,
  span: span.optional(),
  script: z.object({ path, line: textField }).optional(),
  lost: z.array(path).optional(),
  writtenBy: nameField.optional(),
});
const command = z.object({
  program: fileText,
  args: z.array(fileText.nullable()),
  folder: fileText.optional(),
  path: fileText.optional(),
  changes: z.boolean(),
  span,
});

const event = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('call'),
    tool: nameField,
    action: fileText,
    changes: z.boolean(),
    command: fileText.optional(),
    summary: textField.optional(),
    runs: z.object({ plan: nameField, step: nameField }).optional(),
    id: nameField.optional(),
    folder: path.optional(),
    paths: paths.optional(),
    isEdit: z.boolean().optional(),
    hazards: z.array(hazard).optional(),
    commands: z.array(command).optional(),
    isOpaque: z.boolean().optional(),
    scripts: z.object({ hash: nameField, changedAt: z.iso.datetime() }).optional(),
    details: z.object({ guards: z.array(fileText), lastWords: textField.optional() }).optional(),
  }),
  // PostgreSQL's text holds no NUL.
  z.object({
    type: z.literal('plan'),
    text: fileText.overwrite((text) => text.replaceAll('\0', '\ufffd')),
    facts: projectFactsSchema.optional(),
  }),
  z.object({ type: z.literal('todos'), todos: z.array(todo).max(1000), merge: z.boolean().optional() }),
  z.object({
    type: z.literal('result'),
    call: z
      .object({
        id: nameField.optional(),
        action: fileText.optional(),
        tool: nameField.optional(),
        summary: textField.optional(),
        paths: paths.optional(),
        changes: z.boolean().optional(),
        exitCode: z.int().optional(),
        durationMs: z.number().min(0).optional(),
        changedPaths: paths.optional(),
        checkpoint: checkpointSchema.optional(),
        noCheckpoint: textField.optional(),
        said: textField.optional(),
        outcome: z.enum(['ok', 'failed', 'interrupted', 'unknown']),
        error: textField.optional(),
      })
      .optional(),
    plan: nameField.optional(),
    hasPlan: z.boolean().optional(),
    timers: z.array(nameField).max(1000).optional(),
  }),
  z.object({
    type: z.literal('prompt'),
    hash: nameField.optional(),
    text: textField.optional(),
    plan: fileText.optional(),
  }),
  z.object({ type: z.literal('interrupt') }),
  z.object({
    type: z.literal('stop'),
    message: textField.optional(),
    usage: z.object({ model: nameField.optional(), inputTokens: z.number(), outputTokens: z.number() }).optional(),
    commit: nameField.optional(),
    timers: z.array(nameField).max(1000).optional(),
  }),
  z.object({ type: z.literal('idle'), waiter: nameField }),
  z.object({ type: z.literal('end') }),
  z.object({
    type: z.literal('list'),
    title: nameField.trim().min(1),
    items: z.array(listedStep).max(1000),
    depth: depthSchema.optional(),
    doneWhen: textField.optional(),
    conversation: conversationSchema.optional(),
  }),
  z.object({ type: z.literal('spawned'), label: textField.optional() }),
  z.object({ type: z.literal('lost'), reason: textField }),
  z.object({ type: z.literal('watch'), plan: nameField, seq: z.int() }),
]);

const planVersion = z.object({ id: nameField, seq: z.int() });

export const gateRequestSchema = z.object({
  agent: nameField,
  session: nameField.describe("The conversation. A sub-agent gives its parent's."),
  worker: nameField.optional(),
  project: nameField.optional(),
  workspace: z
    .object({ root: path, folder: path, branch: nameField.optional(), commit: nameField.optional() })
    .optional(),
  continues: z
    .array(nameField)
    .max(100)
    .optional()
    .describe('The conversations that this one was cleared or forked from.'),
  lastPlan: planVersion
    .optional()
    .describe('As the last answer gave it. A store that lacks this plan refuses changes.'),
  several: z.boolean().optional().describe('The conversation has several plans, each known by its title.'),
  event,
  informs: z.boolean().optional().describe('The caller can pass news on to the model now.'),
  unsent: z.int().min(1).optional().describe('How many earlier events could not be sent.'),
  room: z.int().min(2000).optional().describe('How many characters of one answer reach the model.'),
  patient: z.boolean().optional().describe('This request continues an earlier wait.'),
  hasDetails: z.boolean().optional().describe('The caller can answer details_needed.'),
  isDryRun: z.boolean().optional().describe('Only say what would happen, and record nothing.'),
});

export const gatePassSchema = z.object({
  plan: z.string().nullable(),
  news: z.string().nullable(),
  plans: z.array(z.any()).optional().describe('With "several": an outline of each plan.'),
  lastPlan: planVersion.nullish(),
  undos: z.object({ plan: z.string(), orders: z.array(z.any()) }).optional(),
  approved: z.object({ text: z.string().nullable(), editMode: z.enum(['accept_edits', 'ask']).nullable() }).optional(),
});
