// src/plan/api/ has these as types, and says what each member means.
import { z } from 'zod';
import { LIMITS } from '../../plan/model/limits.ts';

export const callSchema = z
  .looseObject({
    seq: z.int(),
    callId: z.string().nullable(),
    at: z.string(),
    tool: z.string(),
    summary: z.string(),
    paths: z.array(z.string()),
    step: z.string().nullable(),
    basis: z.enum(['reported', 'todo', 'inferred', 'reviewer']).nullable(),
    outcome: z.enum(['running', 'ok', 'failed', 'refused', 'interrupted']),
    exitCode: z.int().nullable(),
    durationMs: z.number().nullable(),
    worker: z.string().nullable(),
    changes: z.boolean(),
    error: z.string().optional(),
  })
  .meta({ id: 'Call' });
export const noteSchema = z.object({
  seq: z.int(),
  at: z.string(),
  kind: z.enum(['prompt', 'closing', 'gap']),
  text: z.string(),
});

export const pathField = z
  .string()
  .max(4096)
  .regex(/^[^\0]*$/);
export const recordId = z.string().regex(/^[\w-]{1,64}$/);

const version = z.object({ mode: z.string().regex(/^\d{6}$/), id: recordId }).nullable();
export const counts = { additions: z.int().min(0), deletions: z.int().min(0) };
export const filePatch = z.object({
  path: pathField,
  from: pathField.optional(),
  before: version,
  after: version,
  ...counts,
  isBinary: z.boolean(),
  patch: z.string().max(LIMITS.fileBytes).optional(),
  withheld: z.enum(['secret', 'large', 'private']).optional(),
});

export const undoSchema = z
  .looseObject({
    id: z.string(),
    state: z.enum(['pending', 'done', 'clash', 'failed', 'withdrawn']),
    step: z.string().nullable(),
    paths: z.array(z.string()),
    at: z.string(),
    by: z.string(),
  })
  .meta({ id: 'Undo' });
