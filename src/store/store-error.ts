/** The database failed or could not be reached. A write may or may not have taken effect. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
  /** The database's own code for it. */
  readonly code: string | undefined;

  constructor(cause: unknown) {
    const { message, code } = cause as { message?: string; code?: string };
    super(message || code || 'unknown cause', { cause });
    this.code = code;
  }
}
