import { numeral } from '../text/wording.ts';
import { Problem } from './problem.ts';

export const LIMITS = {
  fileBytes: 10 * 1024 * 1024,
  /** Of any text but JSON, without its long runs of blank lines. */
  lines: 500_000,
  steps: 20_000,
  dependencies: 200_000,
  groupDepth: 16,
  waitSeconds: 55,
  /** Calls, prompts and ends of turns in one record of a transcript. */
  transcriptEntries: 25_000,
} as const;

export const DEFAULT_MAX_ATTEMPTS = 3;

/** The content type of a plan file that comes wrapped in JSON, with the agent's inventory. */
export const SUBMISSION_TYPE = 'application/vnd.planhold.submission+json';

/** Without `count` where reading stopped before the end. */
export function tooManySteps(count?: number): Problem {
  const [limit, advice] = [numeral(LIMITS.steps), 'Split it into several plans.'];
  const has =
    count === undefined ? `more than the limit of ${limit} steps` : `${numeral(count)} steps; the limit is ${limit}`;
  return new Problem('too_many_steps', `The plan has ${has}. ${advice}`, { limit: LIMITS.steps });
}

export function fileTooLarge(): Problem {
  const detail = `The file is larger than the limit of ${LIMITS.fileBytes / 1024 / 1024} MB. Split the plan.`;
  return new Problem('file_too_large', detail, { limit: LIMITS.fileBytes });
}
