import { Problem } from './problem.ts';

export const LIMITS = {
  fileBytes: 10 * 1024 * 1024,
  steps: 20_000,
  dependencies: 200_000,
  groupDepth: 16,
  waitSeconds: 55,
} as const;

export const DEFAULT_MAX_ATTEMPTS = 3;

/** The content type of a plan file that comes wrapped in JSON, with the agent's inventory. */
export const SUBMISSION_TYPE = 'application/vnd.planhold.submission+json';

export function fileTooLarge(): Problem {
  const detail = `The file is larger than the limit of ${LIMITS.fileBytes / 1024 / 1024} MB. Split the plan.`;
  return new Problem('file_too_large', detail, { limit: LIMITS.fileBytes });
}
