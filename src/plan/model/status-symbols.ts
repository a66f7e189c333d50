import type { StepStatus } from './schema.ts';

export const STATUS_SYMBOLS: Record<StepStatus, string> = {
  pending: '○',
  in_progress: '◉',
  completed: '●',
  cancelled: '✕',
  failed: '✗',
};
