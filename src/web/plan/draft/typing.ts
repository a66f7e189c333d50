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

/** The value to store. Undefined where a field that must have one was left empty. */
export function typedValue({ uid, field, value: typed }: Typing): unknown {
  const value = typeof typed === 'string' ? typed.trim() : Array.isArray(typed) ? typed.filter(isFilled) : typed;
  if (!value && NEVER_EMPTY.includes(field)) return undefined;
  return uid !== null && value === '' && NULL_WHEN_EMPTY.includes(field) ? null : value;
}

export function withTyped(plan: Editable, typing: Typing): Editable {
  const { uid, field } = typing;
  const value = typedValue(typing);
  if (value === undefined) return plan;
  return uid === null
    ? { ...plan, fields: { ...plan.fields, [field]: value } }
    : updateStep(plan, uid, { [field]: value });
}
