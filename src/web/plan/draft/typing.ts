// Text that is typed but not yet in the plan. The rules run when typing pauses, not on each keystroke.

import type { Editable, EditableFields, EditableStep } from '../../../plan/edit/editable.ts';
import { updateStep } from '../../../plan/edit/operations.ts';
import { STEP_DETAILS } from '../../../plan/model/step-fields.ts';

export type Typing = { value: unknown } & (
  | { uid: string; field: keyof EditableStep }
  | { uid: null; field: keyof EditableFields }
);

const NEVER_EMPTY: readonly string[] = ['title', 'maxAttempts'];
const NULL_WHEN_EMPTY: readonly string[] = STEP_DETAILS;

/** A row counts once its first column has text. */
function isFilled(row: unknown): boolean {
  const { text, risk, name, path } =
    typeof row === 'string' ? { text: row } : (row as Record<string, string | undefined>);
  return Boolean((text ?? risk ?? name ?? path)?.trim());
}

export function withTyped(plan: Editable, { uid, field, value: typed }: Typing): Editable {
  const value = typeof typed === 'string' ? typed.trim() : Array.isArray(typed) ? typed.filter(isFilled) : typed;
  if (!value && NEVER_EMPTY.includes(field)) return plan;
  if (uid === null) return { ...plan, fields: { ...plan.fields, [field]: value } };
  return updateStep(plan, uid, { [field]: value === '' && NULL_WHEN_EMPTY.includes(field) ? null : value });
}
