/** Every error code, with its HTTP status. A hold is always a 409. */
export const PROBLEM_STATUS = {
  bad_request: 400,
  unauthorized: 401,
  forbidden: 403,
  foreign_origin: 403,
  unknown_host: 403,
  not_found: 404,
  plan_not_found: 404,
  step_not_found: 404,

  awaiting_review: 409,
  changes_requested: 409,
  awaiting_confirmation: 409,
  dependencies_open: 409,
  paused: 409,
  blocked: 409,
  plan_closed: 409,
  plan_has_errors: 409,
  declined: 409,
  already_started: 409,
  already_finished: 409,
  not_started: 409,
  not_held: 409,
  already_decided: 409,
  not_irreversible: 409,
  not_flagged: 409,
  not_failed: 409,
  second_reviewer_needed: 409,
  plan_not_finished: 409,
  not_confirmed: 409,
  step_is_group: 409,
  step_failed: 409,
  step_replaced: 409,
  step_running: 409,
  completed_step_changed: 409,
  stale_revision: 409,
  stale_attempt: 409,
  stale_confirmation: 409,
  no_model: 409,
  newer_version: 409,
  store_changed: 409,
  details_needed: 409,

  plan_deleted: 410,
  file_too_large: 413,
  invalid_request: 422,
  empty_file: 422,
  binary_file: 422,
  unreadable_file: 422,
  strict_check_failed: 422,
  too_many_steps: 422,
  too_many_dependencies: 422,
  groups_too_deep: 422,
  evidence_required: 422,
  idempotency_key_reused: 422,
  rate_limited: 429,

  internal_error: 500,
  unavailable: 503,
} as const;

export type ProblemCode = keyof typeof PROBLEM_STATUS;

/**
 * Refusals that someone else will end, so the caller may wait. A request for changes is not one: the agent must act.
 */
export const HOLD_CODES: ReadonlySet<ProblemCode> = new Set([
  'awaiting_review',
  'awaiting_confirmation',
  'dependencies_open',
  'paused',
  'blocked',
]);

/** A refusal. Agents read the message, so it names the cause and says what to do next. */
export class Problem extends Error {
  override readonly name = 'Problem';
  readonly code: ProblemCode;
  /** Further members of the problem document, such as `line`. */
  readonly extra: Record<string, unknown>;

  constructor(code: ProblemCode, detail: string, extra: Record<string, unknown> = {}) {
    super(detail);
    this.code = code;
    this.extra = extra;
  }

  get status(): number {
    return PROBLEM_STATUS[this.code];
  }
}

/** Whether the error is a refusal caused by the plan's state. */
export function isConflict(error: unknown): error is Problem {
  return error instanceof Problem && error.status === 409;
}
