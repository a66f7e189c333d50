// Parts of requests that several routes share.
import { z } from 'zod';
import { LIMITS } from '../../plan/model/limits.ts';

/** Other languages send `null` for what they leave out. */
export function optional<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodType<z.output<Schema> | undefined, z.input<Schema> | null | undefined> {
  return schema
    .nullish()
    .transform((value) => value ?? undefined)
    .optional() as never;
}

export const nameField = z
  .string()
  .min(1)
  .max(500)
  .regex(/^\P{Cc}*$/u, 'must hold no control character');
export const textField = z.string().max(100_000);
export const reasonField = textField.trim().min(1, 'give a reason');
export const countField = z.int().min(1).max(1_000_000_000);
/** From the last page of a run: two versions, the last entry, and the calls that were still open. */
export const runCursor = z
  .string()
  .regex(/^\d{1,9}(?:\.\d{1,9}){0,60}$/, 'give the "cursor" of the last answer, or 0')
  .optional();

export const countParameter = z.coerce.number().int().min(0).max(2_000_000_000);
export const switchParameter = z.stringbool().optional();

export const waitParameter = z.coerce
  .number()
  .min(0)
  .transform((seconds) => Math.min(seconds, LIMITS.waitSeconds))
  .optional()
  .describe(`Seconds to wait for the hold to lift. More than ${LIMITS.waitSeconds} counts as ${LIMITS.waitSeconds}.`);

export const planParams = z.object({ id: nameField });
export const stepParams = planParams.extend({ step: z.string().describe("The step's id or uid.") });
export const commentBody = z.object({ comment: optional(textField) });
export const messageBody = z.object({ text: z.string().trim().min(1).max(10_000) });

/** The options of a route that only an admin may call. */
export function adminRoute<Schema extends object>(
  operationId: string,
  summary: string,
  schema: Schema,
): { config: { access: 'admin' }; schema: Schema } {
  return { config: { access: 'admin' }, schema: { operationId, tags: ['Admin'], summary, ...schema } };
}
export const editModeField = optional(z.enum(['accept_edits', 'ask'])).describe(
  'With an approval: whether Claude Code goes on accepting edits, or asks for each.',
);
export const holdToPlanField = optional(z.boolean()).describe(
  "With an approval: whether a change outside the plan's files waits for a yes.",
);
