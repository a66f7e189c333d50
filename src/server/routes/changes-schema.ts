// src/plan/api/changes.ts has these as types, and says what each member means.
import { z } from 'zod';
import { counts, filePatch, pathField, recordId, undoSchema } from '../runs/run-schema.ts';
import { nameField, optional, textField } from './fields.ts';

const MOST_FILES = 100_000;

export const pathsField = z.array(pathField).max(MOST_FILES);
export const checkpointSchema = z.object({
  id: recordId,
  files: z.array(filePatch).max(MOST_FILES),
  uncovered: pathsField,
  overlaps: z.boolean(),
});

export const undoRequestSchema = z.object({
  changes: z.array(nameField).max(MOST_FILES).describe('Ids from the preview.'),
  hash: z.string().max(64).describe('The SHA-256 of their "ID DIGEST" lines, sorted and joined by newlines.'),
  redoes: optional(recordId).describe('An undo to take back, with no changes.'),
  step: optional(nameField),
  reason: optional(textField),
});

export const undoResultSchema = z.object({
  state: z.enum(['done', 'clash', 'failed']),
  paths: pathsField,
  detail: optional(textField),
  request: optional(undoRequestSchema).describe("For an undo that began on the agent's machine."),
});

const file = {
  path: z.string(),
  from: z.string().optional(),
  change: z.enum(['added', 'modified', 'deleted', 'renamed']),
  ...counts,
};
const uncovered = { uncovered: z.array(z.string()), gaps: z.array(z.object({ reason: z.string(), calls: z.int() })) };

export const changesSchema = z.object({
  files: z.array(
    z.object({
      ...file,
      steps: z.array(z.string()),
      planned: z.boolean(),
      overlaps: z.boolean(),
      parts: z.array(filePatch).optional(),
    }),
  ),
  steps: z.record(z.string(), z.object(counts)),
  ...uncovered,
  undos: z.array(undoSchema),
});

export const undoPreviewSchema = z.object({
  changes: z.array(z.object({ id: z.string(), digest: z.string(), ...file, isInferred: z.boolean() })),
  ...uncovered,
});
