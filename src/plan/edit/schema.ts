// An edit as the API takes it. Import with `import type` where zod must not load.
import { z } from 'zod';
import { apiSchema, depthSchema, fileSchema, flagSchema, riskSchema } from '../model/schema.ts';
import { mapDetails } from '../model/step-fields.ts';

const uid = z.string().min(1).max(64);
const line = z.string().trim().min(1);

const stepShape = z.object({
  uid,
  id: line.max(200),
  title: line,
  description: z.string(),
  ...mapDetails(() => z.string().nullable()),
  dependsOn: z.array(uid),
  impliedDependsOn: z.array(uid),
  parent: uid.nullable(),
  replaces: uid.nullable(),
  dropped: z.boolean(),
  mark: z.boolean().nullable().describe("The reviewer's word on whether it is irreversible."),
  faulty: z.boolean().describe('False accepts a step whose file named something wrongly.'),
});

const fieldsShape = z.object({
  title: line,
  goal: z.string(),
  doneWhen: z.string(),
  assumptions: z.array(z.string()),
  notes: z.string(),
  depth: depthSchema,
  flags: z.array(flagSchema),
  risks: z.array(riskSchema),
  apis: z.array(apiSchema),
  files: z.array(fileSchema),
  estimatedLoc: z.number().min(0).nullable(),
  maxAttempts: z.int().min(1),
  maxSteps: z.int().min(1).nullable(),
});

export const planEditSchema = z
  .object({
    fields: fieldsShape.partial().default({}),
    changed: z.array(stepShape.partial().extend({ uid })).default([]),
    added: z
      .array(
        stepShape.extend({
          // A client written before a detail existed leaves it out.
          ...mapDetails(() => z.string().nullable().default(null)),
          // It starts with a letter, so it cannot collide with the server's numbered uids.
          uid: uid.regex(/^uid-[a-z][a-z0-9]{7,}$/),
          after: uid.nullable().describe('The step, not itself added, that it follows in the list.'),
        }),
      )
      .default([]),
    removed: z.array(uid).default([]),
    order: z.array(uid).nullable().default(null),
  })
  .describe('Only what changed. Every reference to a step is a uid.');
