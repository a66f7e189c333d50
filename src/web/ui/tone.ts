export type Tone = 'neutral' | 'accent' | 'running' | 'done' | 'caution' | 'danger';

export const TONE_TEXT: Record<Tone, string> = {
  neutral: 'text-muted',
  accent: 'text-accent',
  running: 'text-running',
  done: 'text-done',
  caution: 'text-caution',
  danger: 'text-danger',
};

export const TONE_FILL: Record<Tone, string> = {
  neutral: 'bg-sunken',
  accent: 'bg-accent-soft',
  running: 'bg-running-soft',
  done: 'bg-done-soft',
  caution: 'bg-caution-soft',
  danger: 'bg-danger-soft',
};
