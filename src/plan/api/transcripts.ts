// What is sent of one run in a transcript. Import this file with `import type` where bundle size matters: it loads zod.
import { z } from 'zod';
import { LIMITS } from '../model/limits.ts';

const at = z.iso.datetime();
const text = z.string().max(5000);
const name = z.string().max(300);

const callSchema = z.object({
  type: z.literal('call'),
  at,
  id: name,
  tool: name,
  /** For a shell call, its line. */
  summary: text,
  isShell: z.boolean().optional(),
  paths: z.array(text).max(500),
  changes: z.boolean(),
  worker: name.optional(),
  wouldHold: text.optional(),
  todos: z.array(name).max(20).optional(),
  symbols: z.array(name).max(200).optional(),
  said: text.optional(),
  outcome: z.enum(['ok', 'failed', 'refused', 'interrupted', 'unknown']),
  exitCode: z.int().optional(),
  durationMs: z.number().min(0).optional(),
  error: text.optional(),
});

const usageSchema = z.object({
  model: name.optional(),
  inputTokens: z.number().min(0),
  outputTokens: z.number().min(0),
});

export const digestSchema = z.object({
  agent: z.enum(['Claude Code', 'Codex']),
  project: z
    .string()
    .regex(/^\P{Cc}{1,200}$/u)
    .optional(),
  at,
  plan: z.string().max(LIMITS.fileBytes).optional().describe('Without one, each prompt is a step.'),
  entries: z
    .array(
      z.discriminatedUnion('type', [
        callSchema,
        z.object({ type: z.literal('prompt'), at, text }),
        z.object({ type: z.literal('stop'), at, message: text.optional(), usage: usageSchema.optional() }),
      ]),
    )
    .max(LIMITS.transcriptEntries),
});

export type Digest = z.infer<typeof digestSchema>;
export type DigestEntry = Digest['entries'][number];
export type DigestCall = z.infer<typeof callSchema>;

export const importedRunSchema = z.object({
  id: z.string(),
  url: z.string(),
  title: z.string(),
  created: z.boolean().describe('False if it had been imported before.'),
  calls: z.int(),
  wouldHold: z.int().describe('How many of the calls Planhold would have held.'),
});

export type ImportedRun = z.infer<typeof importedRunSchema>;
