export const LIMITS = {
  fileBytes: 10 * 1024 * 1024,
  steps: 20_000,
  dependencies: 200_000,
  groupDepth: 16,
  waitSeconds: 55,
} as const;

export const DEFAULT_MAX_ATTEMPTS = 3;
